package dev.seedwalk.paths;

/** Leads on to green. */
public final class Red extends ColourPage {
  @Override
  Class<?> next() {
    return Green.class;
  }
}
