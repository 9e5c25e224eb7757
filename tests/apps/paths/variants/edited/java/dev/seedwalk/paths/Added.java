package dev.seedwalk.paths;

/** No page uses it, but its names come early in the tables of the DEX file. */
final class Added {
  String about = "A text that sorts early";

  int add() {
    return R.layout.added;
  }
}
