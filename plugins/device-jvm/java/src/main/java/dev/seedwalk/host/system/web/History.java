package dev.seedwalk.host.system.web;

import android.webkit.WebBackForwardList;
import java.util.ArrayList;
import java.util.List;

/** The pages that a web view has shown. It never changes: going somewhere gives a new one. */
final class History extends WebBackForwardList {
  private static final long serialVersionUID = 1;
  static final History EMPTY = new History(List.of(), -1);

  private final transient List<Page> pages;
  private final int current;

  private History(List<Page> pages, int current) {
    this.pages = pages;
    this.current = current;
  }

  /** Drops the pages ahead. Loading the current address again replaces its entry. */
  History visit(Page page) {
    boolean same = current >= 0 && getCurrentItem().url.equals(page.url);
    List<Page> kept = new ArrayList<>(pages.subList(0, same ? current : current + 1));
    kept.add(page);
    return new History(kept, kept.size() - 1);
  }

  boolean canMove(int steps) {
    return getItemAtIndex(current + steps) != null;
  }

  History move(int steps) {
    return new History(pages, current + steps);
  }

  @Override
  public Page getCurrentItem() {
    return getItemAtIndex(current);
  }

  @Override
  public int getCurrentIndex() {
    return current;
  }

  @Override
  public Page getItemAtIndex(int index) {
    return index >= 0 && index < pages.size() ? pages.get(index) : null;
  }

  @Override
  public int getSize() {
    return pages.size();
  }

  @Override
  protected WebBackForwardList clone() {
    return this;
  }
}
