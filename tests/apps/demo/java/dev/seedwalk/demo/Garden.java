package dev.seedwalk.demo;

import java.util.ArrayList;
import java.util.List;

/** All of the app's data. It is kept in memory, so every start is alike. */
final class Garden {
  static final List<Plant> plants = new ArrayList<>();
  static boolean useOunces;
  static boolean confirmRemoval = true;
  private static int nextId;

  static {
    sow("Basil", 1, 2, 2);
    sow("Fern", 2, 4, 3);
    sow("Monstera", 0, 7, 2);
    sow("Olive tree", 3, 10, 11);
  }

  private Garden() {}

  static Plant add() {
    Plant plant = new Plant(nextId++);
    plants.add(plant);
    return plant;
  }

  /** The plant with this id, or null. */
  static Plant find(int id) {
    for (Plant plant : plants) {
      if (plant.id == id) {
        return plant;
      }
    }
    return null;
  }

  static String amount(int millilitres) {
    return useOunces ? millilitres / 30 + " fl oz" : millilitres + " ml";
  }

  private static void sow(String name, int room, int interval, int daysDry) {
    Plant plant = add();
    plant.name = name;
    plant.room = room;
    plant.interval = interval;
    plant.daysDry = daysDry;
    for (int i = 0; i < 3; i++) {
      plant.history.add(new Plant.Watering(daysDry + i * interval, 200 + 30 * i));
    }
  }
}
