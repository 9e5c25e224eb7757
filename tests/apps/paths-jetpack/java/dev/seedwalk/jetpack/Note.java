package dev.seedwalk.jetpack;

import android.os.Bundle;
import android.view.View;
import androidx.fragment.app.Fragment;
import androidx.navigation.Navigation;

/** Names its layout in its constructor. */
public final class Note extends Fragment {
  public Note() {
    super(R.layout.note);
  }

  @Override
  public void onViewCreated(View root, Bundle saved) {
    root.findViewById(R.id.ask)
        .setOnClickListener(
            view -> Navigation.findNavController(view).navigate(R.id.question_page));
    root.findViewById(R.id.done)
        .setOnClickListener(view -> Navigation.findNavController(view).popBackStack());
  }
}
