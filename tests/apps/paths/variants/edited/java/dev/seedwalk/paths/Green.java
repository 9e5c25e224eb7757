package dev.seedwalk.paths;

/** Leads on back to red. */
public final class Green extends ColourPage {
  @Override
  Class<?> next() {
    return Red.class;
  }
}
