# Explores app.apk, on the ReadWriteMany volume `seedwalk`, in four shards. Apply merge-job.yaml when it is complete.
apiVersion: batch/v1
kind: Job
metadata:
  name: seedwalk-explore
spec:
  completionMode: Indexed
  # Keep SHARDS, below, equal to this.
  completions: 4
  parallelism: 4
  backoffLimitPerIndex: 2
  podFailurePolicy:
    rules:
      # An evicted shard is started again, and resumes.
      - action: Ignore
        onPodConditions: [{ type: DisruptionTarget, status: "True" }]
      # Bad input does not get better.
      - action: FailJob
        onExitCodes: { operator: In, values: [2] }
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      # The shell passes no signal on, on purpose: a shard that is stopped must fail, so that it is resumed.
      terminationGracePeriodSeconds: 1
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
            - { name: SHARDS, value: "4" }
            - { name: PROFILE, value: frontier }
            - { name: TIME, value: 1h }
          command:
            - sh
            - -c
            # Indexes count from 0 and shards from 1. Exit code 1 means findings, which merging judges.
            - |
              shard=$((JOB_COMPLETION_INDEX + 1))
              seedwalk explore app.apk --profile "$PROFILE" --time "$TIME" --shard "$shard/$SHARDS" \
                --out "shards/$shard" --resume
              code=$?
              [ "$code" -le 1 ] || exit "$code"
          resources:
            requests: { cpu: "2", memory: 3Gi, ephemeral-storage: 3Gi }
            limits: { memory: 5Gi }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
