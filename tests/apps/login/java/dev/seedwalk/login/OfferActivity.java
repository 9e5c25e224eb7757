package dev.seedwalk.login;

/** Only a link leads here. */
public final class OfferActivity extends Page {
  @Override
  void build() {
    text("An offer");
    button("Close", this::finish);
  }
}
