package dev.seedwalk.modern;

import androidx.lifecycle.LiveData;
import androidx.room.Dao;
import androidx.room.Database;
import androidx.room.Entity;
import androidx.room.Insert;
import androidx.room.PrimaryKey;
import androidx.room.Query;
import androidx.room.RoomDatabase;

/** A Room database with a row for each visit. */
@Database(entities = Visits.Visit.class, version = 1, exportSchema = false)
public abstract class Visits extends RoomDatabase {
  /** One row. */
  @Entity
  public static final class Visit {
    @PrimaryKey(autoGenerate = true)
    public long id;
  }

  /** The queries. */
  @Dao
  public interface Queries {
    @Insert
    void add(Visit visit);

    @Query("SELECT count(*) FROM Visit")
    LiveData<Integer> count();
  }

  public abstract Queries queries();
}
