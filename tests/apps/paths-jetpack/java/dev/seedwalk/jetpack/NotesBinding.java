package dev.seedwalk.jetpack;

import android.view.LayoutInflater;
import android.view.View;
import android.view.ViewGroup;
import android.widget.Button;
import androidx.recyclerview.widget.RecyclerView;

/** What view binding generates for a layout. */
final class NotesBinding {
  final View root;
  final Button tools;
  final RecyclerView notes;

  private NotesBinding(View root, Button tools, RecyclerView notes) {
    this.root = root;
    this.tools = tools;
    this.notes = notes;
  }

  static NotesBinding inflate(LayoutInflater inflater, ViewGroup parent) {
    View root = inflater.inflate(R.layout.notes, parent, false);
    Button tools = child(root, R.id.tools);
    RecyclerView notes = child(root, R.id.notes);
    if (tools == null || notes == null) {
      throw new NullPointerException("Missing required view");
    }
    return new NotesBinding(root, tools, notes);
  }

  private static <T extends View> T child(View root, int id) {
    ViewGroup group = (ViewGroup) root;
    for (int i = 0; i < group.getChildCount(); i++) {
      T view = group.getChildAt(i).findViewById(id);
      if (view != null) {
        return view;
      }
    }
    return null;
  }
}
