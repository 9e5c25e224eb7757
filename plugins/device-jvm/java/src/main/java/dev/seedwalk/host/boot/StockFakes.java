package dev.seedwalk.host.boot;

/** The shadows of Robolectric that stand in for user-interface code which can really run. */
final class StockFakes {
  private static final String[][] BY_PACKAGE = {
    {"android.animation", "ValueAnimator"},
    {
      "android.app",
      "Activity ActivityGroup ActivityTaskManager AlertDialog DatePickerDialog Dialog LoadedApk"
          + " ProgressDialog TabActivity TimePickerDialog ActivityManager.AppTask"
    },
    {"android.compat", "Compatibility"},
    {"android.hardware.display", "DisplayManager DisplayManagerGlobal"},
    {"android.os", "Looper Message MessageQueue SystemClock"},
    {"android.preference", "Preference"},
    {"android.text", "TextUtils"},
    {"android.text.method", "LinkMovementMethod"},
    {"android.util", "Log"},
    {
      "android.view",
      "Choreographer ContextThemeWrapper Display DisplayEventReceiver GestureDetector"
          + " ScaleGestureDetector TouchDelegate View ViewConfiguration ViewGroup ViewRootImpl"
          + " Window WindowManagerGlobal WindowManagerImpl"
    },
    {"android.view.accessibility", "AccessibilityNodeInfo AccessibilityRecord"},
    {
      "android.widget",
      "AbsListView AbsSpinner AdapterView ArrayAdapter BaseAdapter CompoundButton EdgeEffect Filter"
          + " LinearLayout ListPopupWindow ListView NumberPicker PopupMenu PopupWindow ScrollView"
          + " SeekBar TabHost TabHost.TabSpec TabWidget TextView Toast ViewAnimator"
          + " ZoomButtonsController"
    },
    {"com.android.internal.app", "AlertController"},
    {"com.android.internal.policy", "PhoneWindow"},
  };

  private StockFakes() {}

  static void remove(ShadowTable table) {
    for (String[] group : BY_PACKAGE) {
      for (String name : group[1].split(" ")) {
        table.real(group[0] + "." + name);
      }
    }
    table.real("android.app.Instrumentation", "execStartActivity", "execStartActivities");
    table.real("android.app.ContextImpl", "getClassLoader");
    table.real(
        "android.app.ActivityThread",
        "currentActivityThread",
        "currentApplication",
        "getApplication");
    table.real("android.app.ActivityManager", "getRunningTasks", "getAppTasks");
  }
}
