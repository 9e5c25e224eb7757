package dev.seedwalk.modern;

import android.os.Bundle;
import android.widget.TextView;
import androidx.activity.ComponentActivity;
import androidx.work.Constraints;
import androidx.work.NetworkType;
import androidx.work.OneTimeWorkRequest;
import androidx.work.WorkManager;
import com.google.firebase.FirebaseApp;
import dagger.hilt.android.AndroidEntryPoint;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import javax.inject.Inject;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Uses each library, and shows a line for each. */
@AndroidEntryPoint(ComponentActivity.class)
public final class MainActivity extends Hilt_MainActivity {
  @Inject Stores stores;
  private final Map<String, Object> lines = new TreeMap<>();
  private TextView text;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    text = new TextView(this);
    setContentView(text);
    show("firebase", FirebaseApp.getInstance().getOptions().getProjectId());
    stores.visits.count().observe(this, count -> show("room", count));
    enqueue("work", new OneTimeWorkRequest.Builder(Errand.class));
    enqueue(
        "work later",
        new OneTimeWorkRequest.Builder(Errand.class).setInitialDelay(1, TimeUnit.MINUTES));
    Constraints online =
        new Constraints.Builder().setRequiredNetworkType(NetworkType.CONNECTED).build();
    enqueue("work online", new OneTimeWorkRequest.Builder(Errand.class).setConstraints(online));
    new Thread(this::inBackground).start();
  }

  private void inBackground() {
    stores.visits.add(new Visits.Visit());
    try {
      show("datastore", stores.countInDataStore());
      show("keystore", stores.countUnderKeystoreKey());
    } catch (GeneralSecurityException | IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
    try (Response response =
        new OkHttpClient()
            .newCall(new Request.Builder().url("https://fixture.invalid/").build())
            .execute()) {
      show("okhttp", response.code());
    } catch (IOException e) {
      show("okhttp", e.getClass().getSimpleName());
    }
  }

  private void enqueue(String name, OneTimeWorkRequest.Builder builder) {
    OneTimeWorkRequest request = builder.build();
    WorkManager work = WorkManager.getInstance(this);
    work.enqueue(request);
    work.getWorkInfoByIdLiveData(request.getId())
        .observe(this, info -> show(name, info == null ? null : info.getState()));
  }

  private void show(String name, Object value) {
    runOnUiThread(
        () -> {
          lines.put(name, value);
          text.setText(lines.toString());
        });
  }
}
