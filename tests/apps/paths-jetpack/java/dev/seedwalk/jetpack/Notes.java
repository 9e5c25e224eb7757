package dev.seedwalk.jetpack;

import android.content.Intent;
import android.os.Bundle;
import android.view.LayoutInflater;
import android.view.Menu;
import android.view.MenuInflater;
import android.view.MenuItem;
import android.view.View;
import android.view.ViewGroup;
import androidx.fragment.app.Fragment;
import androidx.navigation.Navigation;
import androidx.navigation.fragment.NavHostFragment;
import androidx.recyclerview.widget.RecyclerView;

/** A recycler view, reached through view binding. */
public final class Notes extends Fragment {
  private NotesBinding binding;

  @Override
  public View onCreateView(LayoutInflater inflater, ViewGroup parent, Bundle saved) {
    binding = NotesBinding.inflate(inflater, parent);
    return binding.root;
  }

  @Override
  public void onViewCreated(View view, Bundle saved) {
    setHasOptionsMenu(true);
    binding.tools.setOnClickListener(Navigation.createNavigateOnClickListener(R.id.tools_page));
    binding.notes.setAdapter(new Adapter());
  }

  @Override
  public void onDestroyView() {
    super.onDestroyView();
    binding = null;
  }

  @Override
  public void onCreateOptionsMenu(Menu menu, MenuInflater inflater) {
    menu.add(0, 1, 0, "Green");
    menu.add(0, 2, 0, "Nothing");
  }

  @Override
  public boolean onOptionsItemSelected(MenuItem item) {
    if (item.getItemId() == 1) {
      startActivity(new Intent(requireContext(), Green.class));
    }
    return true;
  }

  private static final class Holder extends RecyclerView.ViewHolder {
    final View star;

    Holder(View row) {
      super(row);
      star = row.findViewById(R.id.star);
    }
  }

  private final class Adapter extends RecyclerView.Adapter<Holder> {
    @Override
    public Holder onCreateViewHolder(ViewGroup parent, int type) {
      return new Holder(
          LayoutInflater.from(parent.getContext()).inflate(R.layout.row, parent, false));
    }

    @Override
    public void onBindViewHolder(Holder holder, int position) {
      holder.itemView.setOnClickListener(
          view -> NavHostFragment.findNavController(Notes.this).navigate(R.id.open_note));
      holder.star.setOnClickListener(
          view -> startActivity(new Intent(requireContext(), Red.class)));
    }

    @Override
    public int getItemCount() {
      return 3;
    }
  }
}
