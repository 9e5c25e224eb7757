package dev.seedwalk.host.system.work;

import android.app.job.JobInfo;
import android.app.job.JobScheduler;
import android.app.job.JobWorkItem;
import android.content.pm.ParceledListSlice;
import dev.seedwalk.host.boot.Binders;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.packages.Components;
import dev.seedwalk.jdk.DeviceClock;
import dev.seedwalk.jdk.net.Relay;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The job scheduler. The phone is charging, in use, and offline unless a host is granted. A job
 * that needs what it lacks waits for its deadline.
 */
public final class Jobs {
  private static final Map<Key, RunningJob> RUNNING = new LinkedHashMap<>();

  record Key(String namespace, int id) {}

  /** A job that is scheduled or running, and due at an uptime. */
  public record Job(
      String namespace, JobInfo info, long due, int failures, List<JobWorkItem> work) {
    Key key() {
      return new Key(namespace, info.getId());
    }
  }

  public int schedule(String namespace, JobInfo info) {
    cancel(namespace, info.getId());
    add(namespace, info, List.of());
    return JobScheduler.RESULT_SUCCESS;
  }

  public int enqueue(String namespace, JobInfo info, JobWorkItem original) {
    JobWorkItem item = Binders.copy(original, JobWorkItem.CREATOR);
    Key key = new Key(namespace, info.getId());
    if (RUNNING.containsKey(key)) {
      RUNNING.get(key).enqueue(item);
    } else {
      List<JobWorkItem> work = new ArrayList<>(find(key).map(Job::work).orElse(List.of()));
      work.add(item);
      add(namespace, info, work);
    }
    return JobScheduler.RESULT_SUCCESS;
  }

  public void cancel(String namespace, int id) {
    Key key = new Key(namespace, id);
    jobs().removeIf(job -> job.key().equals(key));
    RunningJob running = RUNNING.remove(key);
    if (running != null) {
      running.cancel();
    }
  }

  public void cancelAll() {
    List.copyOf(jobs()).forEach(job -> cancel(job.namespace, job.info.getId()));
  }

  public void cancelAllInNamespace(String namespace) {
    getAllPendingJobsInNamespace(namespace)
        .getList()
        .forEach(info -> cancel(namespace, info.getId()));
  }

  public ParceledListSlice<JobInfo> getAllPendingJobsInNamespace(String namespace) {
    return new ParceledListSlice<>(
        jobs().stream()
            .filter(job -> Objects.equals(job.namespace, namespace))
            .map(Job::info)
            .collect(Collectors.toList()));
  }

  public Map<String, ParceledListSlice<JobInfo>> getAllPendingJobs() {
    Map<String, ParceledListSlice<JobInfo>> all = new HashMap<>();
    jobs().forEach(job -> all.computeIfAbsent(job.namespace, this::getAllPendingJobsInNamespace));
    return all;
  }

  public JobInfo getPendingJob(String namespace, int id) {
    return find(new Key(namespace, id)).map(Job::info).orElse(null);
  }

  /** Gives the service and the uptime of each job that is not running, soonest first. */
  public static void forEachWaiting(ObjLongConsumer<String> visit) {
    waiting()
        .sorted(Comparator.comparingLong(Job::due))
        .forEach(job -> visit.accept(job.info.getService().getShortClassName(), job.due));
  }

  static void postpone(long millis) {
    jobs().replaceAll(it -> new Job(it.namespace, it.info, it.due + millis, it.failures, it.work));
  }

  static long nextDue() {
    return waiting().mapToLong(Job::due).min().orElse(Long.MAX_VALUE);
  }

  static void fireDue() {
    for (Job job : waiting().filter(each -> each.due <= DeviceClock.uptimeMillis()).toList()) {
      RunningJob running = new RunningJob(job);
      RUNNING.put(job.key(), running);
      running.start();
    }
  }

  /** A job that was running when its process ended is tried again later. */
  public static void reset() {
    List.copyOf(RUNNING.values()).forEach(running -> finished(running, true));
  }

  /** Drops a job that has run, or schedules its next run. */
  static void finished(RunningJob running, boolean retry) {
    Job job = running.job;
    if (!RUNNING.remove(job.key(), running)) {
      return;
    }
    jobs().removeIf(each -> each.key().equals(job.key()));
    long now = DeviceClock.uptimeMillis();
    if (retry) {
      boolean linear = job.info.getBackoffPolicy() == JobInfo.BACKOFF_POLICY_LINEAR;
      long delay =
          job.info.getInitialBackoffMillis()
              * (linear ? job.failures + 1 : 1L << Math.min(job.failures, 20));
      jobs()
          .add(
              new Job(
                  job.namespace,
                  job.info,
                  now + Math.min(delay, JobInfo.MAX_BACKOFF_DELAY_MILLIS),
                  job.failures + 1,
                  running.unfinishedWork()));
    } else if (job.info.isPeriodic()) {
      jobs()
          .add(new Job(job.namespace, job.info, now + job.info.getIntervalMillis(), 0, List.of()));
    }
  }

  private static void add(String namespace, JobInfo original, List<JobWorkItem> work) {
    if (Components.named(Server.app().services, original.getService(), 0) == null) {
      throw new IllegalArgumentException("No such service " + original.getService());
    }
    JobInfo info = Binders.copy(original, JobInfo.CREATOR);
    boolean blocked =
        info.getRequiredNetwork() != null && !Relay.isOnline()
            || info.isRequireDeviceIdle()
            || info.getTriggerContentUris() != null;
    long deadline =
        info.hasLateConstraint() && !info.isPeriodic()
            ? info.getMaxExecutionDelayMillis()
            : Long.MAX_VALUE;
    long delay = Math.min(blocked ? deadline : info.getMinLatencyMillis(), Long.MAX_VALUE / 2);
    Job job = new Job(namespace, info, DeviceClock.uptimeMillis() + delay, 0, work);
    jobs().removeIf(each -> each.key().equals(job.key()));
    jobs().add(job);
  }

  private static Optional<Job> find(Key key) {
    return jobs().stream().filter(job -> job.key().equals(key)).findFirst();
  }

  private static Stream<Job> waiting() {
    return jobs().stream().filter(job -> !RUNNING.containsKey(job.key()));
  }

  private static List<Job> jobs() {
    return Server.records().jobs;
  }
}
