package dev.seedwalk.host.system.work;

import android.app.IServiceConnection;
import android.app.job.IJobCallback;
import android.app.job.IJobService;
import android.app.job.JobInfo;
import android.app.job.JobParameters;
import android.app.job.JobWorkItem;
import android.content.ComponentName;
import android.content.Intent;
import android.os.IBinder;
import dev.seedwalk.host.boot.Binders;
import dev.seedwalk.host.system.Server;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * One run of a job: the connection to its service, and the callback that the service reports to.
 */
final class RunningJob extends IServiceConnection.Stub {
  final Jobs.Job job;
  private final Deque<JobWorkItem> queued;
  private final List<JobWorkItem> taken = new ArrayList<>();
  private final JobParameters parameters;
  private IJobService service;
  private int lastWorkId;

  RunningJob(Jobs.Job job) {
    this.job = job;
    queued = new ArrayDeque<>(job.work());
    JobInfo info = Binders.copy(job.info(), JobInfo.CREATOR);
    IBinder callback = Binders.proxy(IJobCallback.class, this).asBinder();
    parameters =
        new JobParameters(
            callback,
            job.namespace(),
            info.getId(),
            info.getExtras(),
            info.getTransientExtras(),
            info.getClipData(),
            0,
            false,
            info.isExpedited(),
            false,
            null,
            null,
            null);
  }

  void start() {
    if (!Services.bind(new Intent().setComponent(job.info().getService()), null, this, true)) {
      Jobs.finished(this, false);
    }
  }

  void cancel() {
    if (service == null) {
      Services.unbind(this);
    } else {
      parameters.setStopReason(JobParameters.STOP_REASON_CANCELLED_BY_APP, 0, "cancelled");
      Server.tell(app -> service.stopJob(parameters));
    }
  }

  void enqueue(JobWorkItem item) {
    queued.add(item);
  }

  List<JobWorkItem> unfinishedWork() {
    return Stream.concat(taken.stream(), queued.stream()).toList();
  }

  @Override
  public void connected(ComponentName name, IBinder binder, boolean dead) {
    if (binder != null) {
      service = IJobService.Stub.asInterface(binder);
      Server.tell(app -> service.startJob(parameters));
    }
  }

  public void acknowledgeStartMessage(int id, boolean ongoing) {
    if (!ongoing) {
      jobFinished(id, false);
    }
  }

  public void acknowledgeStopMessage(int id) {
    jobFinished(id, false);
  }

  public void jobFinished(int id, boolean retry) {
    Jobs.finished(this, retry);
    Services.unbind(this);
  }

  public JobWorkItem dequeueWork(int id) {
    JobWorkItem item = queued.poll();
    if (item != null) {
      item.setWorkId(++lastWorkId);
      item.bumpDeliveryCount();
      taken.add(item);
    } else if (taken.isEmpty()) {
      jobFinished(id, false);
    }
    return Binders.copy(item, JobWorkItem.CREATOR);
  }

  public boolean completeWork(int id, int workId) {
    return taken.removeIf(item -> item.getWorkId() == workId);
  }
}
