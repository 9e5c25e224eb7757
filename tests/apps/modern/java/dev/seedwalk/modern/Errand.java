package dev.seedwalk.modern;

import android.content.Context;
import androidx.work.Worker;
import androidx.work.WorkerParameters;

/** Work that succeeds. */
public final class Errand extends Worker {
  public Errand(Context context, WorkerParameters parameters) {
    super(context, parameters);
  }

  @Override
  public Result doWork() {
    return Result.success();
  }
}
