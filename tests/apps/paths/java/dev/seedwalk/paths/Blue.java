package dev.seedwalk.paths;

/** Leads on to red. */
public final class Blue extends ColourPage {
  @Override
  Class<?> next() {
    return Red.class;
  }
}
