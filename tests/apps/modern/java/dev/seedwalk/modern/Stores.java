package dev.seedwalk.modern;

import android.content.Context;
import android.content.SharedPreferences;
import androidx.datastore.core.DataStore;
import androidx.datastore.preferences.core.MutablePreferences;
import androidx.datastore.preferences.core.PreferenceDataStoreFactory;
import androidx.datastore.preferences.core.Preferences;
import androidx.datastore.preferences.core.PreferencesKeys;
import androidx.room.Room;
import androidx.security.crypto.EncryptedSharedPreferences;
import androidx.security.crypto.MasterKeys;
import dagger.hilt.android.qualifiers.ApplicationContext;
import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import javax.inject.Inject;
import javax.inject.Singleton;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlinx.coroutines.BuildersKt;

/** Counts visits in each of the usual places. */
@Singleton
public final class Stores {
  private static final String VISITS = "visits";

  final Visits.Queries visits;
  private final Context context;
  private final DataStore<Preferences> dataStore;

  @Inject
  Stores(@ApplicationContext Context context) {
    this.context = context;
    visits = Room.databaseBuilder(context, Visits.class, "visits.db").build().queries();
    dataStore =
        PreferenceDataStoreFactory.INSTANCE.create(
            () -> new File(context.getFilesDir(), "visits.preferences_pb"));
  }

  int countInDataStore() throws InterruptedException {
    Preferences.Key<Integer> key = PreferencesKeys.intKey(VISITS);
    Preferences saved =
        BuildersKt.runBlocking(
            EmptyCoroutineContext.INSTANCE,
            (scope, done) ->
                dataStore.updateData(
                    (old, ignored) -> {
                      MutablePreferences fresh = old.toMutablePreferences();
                      fresh.set(key, old.contains(key) ? old.get(key) + 1 : 1);
                      return fresh;
                    },
                    done));
    return saved.get(key);
  }

  int countUnderKeystoreKey() throws GeneralSecurityException, IOException {
    SharedPreferences sealed =
        EncryptedSharedPreferences.create(
            "sealed",
            MasterKeys.getOrCreate(MasterKeys.AES256_GCM_SPEC),
            context,
            EncryptedSharedPreferences.PrefKeyEncryptionScheme.AES256_SIV,
            EncryptedSharedPreferences.PrefValueEncryptionScheme.AES256_GCM);
    sealed.edit().putInt(VISITS, sealed.getInt(VISITS, 0) + 1).commit();
    return sealed.getInt(VISITS, 0);
  }
}
