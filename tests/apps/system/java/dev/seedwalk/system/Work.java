package dev.seedwalk.system;

import static dev.seedwalk.system.App.say;

import android.app.AlarmManager;
import android.app.PendingIntent;
import android.app.Service;
import android.app.job.JobInfo;
import android.app.job.JobParameters;
import android.app.job.JobScheduler;
import android.app.job.JobService;
import android.content.BroadcastReceiver;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.ServiceConnection;
import android.os.Binder;
import android.os.IBinder;

/** Checks of services, broadcasts, alarms and jobs. */
public final class Work {
  private static final String PING = "dev.seedwalk.PING";
  private static final ServiceConnection CONNECTION =
      new ServiceConnection() {
        @Override
        public void onServiceConnected(ComponentName name, IBinder binder) {
          say("connected", binder == Lifecycle.BINDER);
        }

        @Override
        public void onServiceDisconnected(ComponentName name) {
          say("disconnected");
        }
      };

  /** Says each of its callbacks. */
  public static final class Lifecycle extends Service {
    static final Binder BINDER = new Binder();

    @Override
    public void onCreate() {
      say("create");
    }

    @Override
    public int onStartCommand(Intent intent, int flags, int id) {
      say("start", id);
      return START_NOT_STICKY;
    }

    @Override
    public IBinder onBind(Intent intent) {
      say("bind");
      return BINDER;
    }

    @Override
    public boolean onUnbind(Intent intent) {
      say("unbind");
      return true;
    }

    @Override
    public void onRebind(Intent intent) {
      say("rebind");
    }

    @Override
    public void onDestroy() {
      say("destroy");
    }
  }

  /** The manifest's receiver. */
  public static final class Declared extends BroadcastReceiver {
    @Override
    public void onReceive(Context context, Intent intent) {
      say("declared", intent.getStringExtra("note"));
      if (isOrderedBroadcast()) {
        setResultData(getResultData() + "+declared");
      }
    }
  }

  /** Runs at once and finishes. */
  public static final class Job extends JobService {
    @Override
    public boolean onStartJob(JobParameters job) {
      say("job", job.getJobId());
      return false;
    }

    @Override
    public boolean onStopJob(JobParameters job) {
      return false;
    }
  }

  private Work() {}

  static void start(MainActivity app) {
    app.startService(new Intent(app, Lifecycle.class));
    say("returned");
  }

  static void stop(MainActivity app) {
    app.stopService(new Intent(app, Lifecycle.class));
  }

  static void bind(MainActivity app) {
    app.bindService(new Intent(app, Lifecycle.class), CONNECTION, Context.BIND_AUTO_CREATE);
  }

  static void unbind(MainActivity app) {
    app.unbindService(CONNECTION);
  }

  static void register(MainActivity app) {
    IntentFilter filter = new IntentFilter(PING);
    filter.setPriority(2);
    app.registerReceiver(
        new BroadcastReceiver() {
          @Override
          public void onReceive(Context context, Intent intent) {
            say("registered");
            if (isOrderedBroadcast()) {
              setResultData("registered");
            }
          }
        },
        filter,
        Context.RECEIVER_NOT_EXPORTED);
  }

  static void implicit(MainActivity app) {
    app.sendBroadcast(new Intent(PING));
  }

  static void ordered(MainActivity app) {
    app.sendOrderedBroadcast(
        new Intent(PING).setPackage(app.getPackageName()),
        null,
        new BroadcastReceiver() {
          @Override
          public void onReceive(Context context, Intent intent) {
            say("result", getResultData());
          }
        },
        null,
        0,
        null,
        null);
  }

  static void alarms(MainActivity app) {
    AlarmManager alarms = app.getSystemService(AlarmManager.class);
    long inAMinute = System.currentTimeMillis() + 60_000;
    alarms.set(AlarmManager.RTC, inAMinute, pending(app, 1, "first", 0));
    alarms.set(AlarmManager.RTC, inAMinute, pending(app, 2, "cancelled", 0));
    alarms.cancel(pending(app, 2, "other extras", PendingIntent.FLAG_NO_CREATE));
    pending(app, 1, "updated", PendingIntent.FLAG_UPDATE_CURRENT);
    say(pending(app, 3, "", PendingIntent.FLAG_NO_CREATE));
  }

  static void jobs(MainActivity app) {
    JobScheduler jobs = app.getSystemService(JobScheduler.class);
    ComponentName service = new ComponentName(app, Job.class);
    jobs.schedule(new JobInfo.Builder(1, service).build());
    jobs.schedule(new JobInfo.Builder(2, service).setMinimumLatency(60_000).build());
    jobs.schedule(
        new JobInfo.Builder(3, service).setRequiredNetworkType(JobInfo.NETWORK_TYPE_ANY).build());
  }

  static void pendingJobs(MainActivity app) {
    app.getSystemService(JobScheduler.class)
        .getAllPendingJobs()
        .forEach(job -> say("pending", job.getId()));
  }

  private static PendingIntent pending(Context context, int code, String note, int flags) {
    return PendingIntent.getBroadcast(
        context,
        code,
        new Intent(context, Declared.class).putExtra("note", note),
        flags | PendingIntent.FLAG_IMMUTABLE);
  }
}
