package dev.seedwalk.paths;

/** Leads on to blue. */
public final class Green extends ColourPage {
  @Override
  Class<?> next() {
    return Blue.class;
  }
}
