# Joins the shards of explore-job.yaml into `merged`. It fails if they have a finding that baseline.txt does not list.
apiVersion: batch/v1
kind: Job
metadata:
  name: seedwalk-merge
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      volumes:
        - { name: data, persistentVolumeClaim: { claimName: seedwalk } }
        - { name: tmp, emptyDir: {} }
      containers:
        - name: seedwalk
          image: seedwalk:0.1.0
          workingDir: /data
          env:
            # The same as the shards'.
            - { name: PROFILE, value: frontier }
          command:
            - sh
            - -c
            - touch baseline.txt && seedwalk merge shards/* --profile "$PROFILE" --baseline baseline.txt --out merged
          resources:
            requests: { cpu: "1", memory: 2Gi }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
