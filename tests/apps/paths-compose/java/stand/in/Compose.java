package stand.in;

import android.app.Activity;
import android.app.Dialog;
import android.content.Context;
import android.view.View;
import android.widget.Button;
import android.widget.LinearLayout;
import androidx.compose.runtime.ComposableLambda;
import androidx.compose.runtime.Composer;
import androidx.navigation.NavController;
import kotlin.Function0;
import kotlin.Function1;

/**
 * Stands in for Compose, which needs Kotlin's compiler: the types of its functions, under other
 * names. On a device it shows the first destination and its dialogs.
 */
public final class Compose {
  private static Column screen;
  private static ComposableLambda first;
  private static Dialog open;

  private Compose() {}

  /** A modifier. */
  public interface Decoration {}

  private static final class Column extends LinearLayout implements Composer {
    Column(Context context) {
      super(context);
      setOrientation(VERTICAL);
    }
  }

  private static final class Window extends Dialog {
    Window(Column content) {
      super(content.getContext());
      content.setTag(0x7f000001, "Dialog:" + content.hashCode());
      setContentView(content);
    }
  }

  public static void start(Activity activity, ComposableLambda content) {
    screen = new Column(activity);
    first = null;
    activity.setContentView(screen);
    content.invoke(screen);
    recompose();
  }

  public static void recompose() {
    if (open != null) {
      open.dismiss();
    }
    open = null;
    screen.removeAllViews();
    first.invoke(screen);
    if (open != null) {
      open.show();
    }
  }

  public static void host(
      NavController controller, String start, Function1 builder, Composer composer) {
    builder.invoke(controller);
  }

  public static void route(NavController builder, String route, ComposableLambda content) {
    first = first == null ? content : first;
  }

  public static void label(String text, Composer composer) {
    Column column = (Column) composer;
    ((Button) column.getChildAt(column.getChildCount() - 1)).setText(text);
  }

  public static void button(Function0 onClick, ComposableLambda content, Composer composer) {
    touch(null, onClick);
    View button = new Button(screen.getContext());
    button.setOnClickListener(view -> onClick.invoke());
    ((Column) composer).addView(button);
    content.invoke(composer);
  }

  public static void alert(Function0 onDismiss, ComposableLambda content, Composer composer) {
    dialog(onDismiss, content, composer);
  }

  private static void dialog(Function0 onDismiss, ComposableLambda content, Composer composer) {
    Column column = new Column(screen.getContext());
    open = new Window(column);
    content.invoke(column);
  }

  private static Decoration touch(Decoration decoration, Function0 onClick) {
    return decoration;
  }
}
