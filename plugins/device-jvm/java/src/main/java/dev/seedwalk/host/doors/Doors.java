package dev.seedwalk.host.doors;

import android.content.Intent;
import dev.seedwalk.host.activity.Starter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The ways into the app besides its icon. */
public final class Doors {
  private final Starter starter;
  private List<Intent> links;
  private Set<Object> reported = Set.of();

  /** The ways that were not open before. */
  public record Opened(List<Intent> links, List<Door> doors) {
    public static final Opened NONE = new Opened(List.of(), List.of());
  }

  public Doors(Starter starter) {
    this.starter = starter;
  }

  /** The open door of that name. */
  public Optional<Door> find(String kind, String name) {
    return open().stream()
        .filter(door -> door.kind().name().equalsIgnoreCase(kind) && door.name().equals(name))
        .findFirst();
  }

  /** Makes the next report a whole one. */
  public void forget() {
    reported = Set.of();
  }

  /** What has opened since the last call. */
  public Opened newlyOpened() {
    if (links == null) {
      links = Links.all(starter.launcherActivity());
    }
    Set<Object> now = new HashSet<>();
    Opened opened = new Opened(new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < links.size(); i++) {
      if (Links.isOpen(links.get(i)) && now.add(i) && !reported.contains(i)) {
        opened.links.add(links.get(i));
      }
    }
    for (Door door : open()) {
      String key = door.kind() + door.name();
      if (now.add(key) && !reported.contains(key)) {
        opened.doors.add(door);
      }
    }
    reported = now;
    return opened;
  }

  private List<Door> open() {
    List<Door> doors = new ArrayList<>();
    Shade.addDoors(doors);
    HomeScreen.addDoors(starter, doors);
    Announcements.addDoors(doors);
    return doors;
  }
}
