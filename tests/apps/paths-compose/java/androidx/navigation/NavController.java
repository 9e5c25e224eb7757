package androidx.navigation;

/** Has the library's names, and does nothing. */
public final class NavController {
  public void navigate(String route) {}

  public boolean popBackStack() {
    return true;
  }
}
