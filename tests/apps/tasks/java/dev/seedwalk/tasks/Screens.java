package dev.seedwalk.tasks;

import android.content.Intent;
import android.os.Bundle;

/** The activities, which differ only in what the manifest says of them. */
public final class Screens {
  private Screens() {}

  public static class Main extends LoggingActivity {}

  public static class Plain extends LoggingActivity {}

  public static class Top extends LoggingActivity {}

  public static class OwnTask extends LoggingActivity {}

  public static class Alone extends LoggingActivity {}

  public static class Floating extends LoggingActivity {}

  public static class Wide extends LoggingActivity {}

  public static class Flexible extends LoggingActivity {}

  public static class Undeclared extends LoggingActivity {}

  public static class Trampoline extends LoggingActivity {
    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      startActivity(new Intent(this, Plain.class));
      finish();
    }
  }
}
