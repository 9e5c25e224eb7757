package dev.seedwalk.host.system.services;

import android.app.SearchableInfo;
import android.content.ComponentName;
import android.content.pm.ActivityInfo;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.packages.Components;
import java.util.Objects;
import java.util.stream.Stream;

/** The search service: finds the activity that searches for another, as the manifest says. */
public final class Search {
  private static final String DEFAULT_SEARCHABLE = "android.app.default_searchable";

  public SearchableInfo getSearchableInfo(ComponentName name) {
    ActivityInfo activity = Components.named(Server.app().activities, name, 0);
    SearchableInfo own = searchable(activity);
    if (own != null || activity == null) {
      return own;
    }
    String other =
        Stream.of(activity.metaData, activity.applicationInfo.metaData)
            .filter(Objects::nonNull)
            .map(data -> data.getString(DEFAULT_SEARCHABLE))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return other == null
        ? null
        : searchable(
            Components.named(
                Server.app().activities,
                ComponentName.createRelative(name.getPackageName(), other),
                0));
  }

  private static SearchableInfo searchable(ActivityInfo activity) {
    return activity == null
        ? null
        : SearchableInfo.getActivityMetaData(Server.context(), activity, 0);
  }
}
