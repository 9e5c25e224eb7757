package dev.seedwalk.paths;

import android.app.Activity;
import android.app.Fragment;
import android.os.Bundle;
import android.view.LayoutInflater;
import android.view.View;
import android.view.ViewGroup;

/** Fragments that replace each other, and a button that stays beside them. */
public final class Panes extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.panes);
    findViewById(R.id.host_red).setOnClickListener(view -> new Router(this).open(Red.class));
    if (saved == null) {
      getFragmentManager().beginTransaction().add(R.id.container, new First()).commit();
    }
  }

  void showSecond() {
    getFragmentManager()
        .beginTransaction()
        .replace(R.id.container, new Second())
        .addToBackStack(null)
        .commit();
  }

  /** Has one button. */
  public abstract static class Pane extends Fragment {
    @Override
    public View onCreateView(LayoutInflater inflater, ViewGroup parent, Bundle saved) {
      View root = inflater.inflate(R.layout.pane, parent, false);
      root.findViewById(R.id.pane_button).setOnClickListener(view -> act());
      return root;
    }

    abstract void act();
  }

  /** Asks its host to go on. */
  public static final class First extends Pane {
    @Override
    void act() {
      ((Panes) getActivity()).showSecond();
    }
  }

  /** Goes back. */
  public static final class Second extends Pane {
    @Override
    void act() {
      getFragmentManager().popBackStack();
    }
  }
}
