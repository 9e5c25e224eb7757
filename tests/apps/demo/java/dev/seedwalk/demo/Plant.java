package dev.seedwalk.demo;

import java.util.ArrayList;
import java.util.List;

/** A plant and its waterings. */
final class Plant {
  /** One watering. Time is counted back from today, so that the app never reads a clock. */
  static final class Watering {
    final int daysAgo;
    final int millilitres;

    Watering(int daysAgo, int millilitres) {
      this.daysAgo = daysAgo;
      this.millilitres = millilitres;
    }
  }

  final int id;

  /** The latest comes first. */
  final List<Watering> history = new ArrayList<>();

  String name = "";
  int room;
  int interval;
  int daysDry;

  Plant(int id) {
    this.id = id;
  }

  int daysLeft() {
    return interval - daysDry;
  }

  String status() {
    int days = daysLeft();
    return days <= 0 ? "Needs water" : days == 1 ? "Water tomorrow" : "Water in " + days + " days";
  }

  void water() {
    if (history.isEmpty() || daysDry > 0) {
      history.add(0, new Watering(0, 250));
    }
    daysDry = 0;
  }

  /** Holds the app's one bug: the history may have been cleared. */
  int averageMillilitres() {
    int total = 0;
    for (Watering watering : history) {
      total += watering.millilitres;
    }
    return total / history.size();
  }
}
