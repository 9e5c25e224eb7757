package dev.seedwalk.paths;

/**
 * Leads on to green.
 *
 * <p>This comment moves the lines below it.
 */
public final class Red extends ColourPage {
  @Override
  Class<?> next() {
    return Green.class;
  }
}
