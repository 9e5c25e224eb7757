package dev.seedwalk.jdk;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The one source behind every unseeded generator in the JVM, the secure ones included. */
public final class DeviceRandom {
  private static final Random SOURCE = new Random(0);

  private DeviceRandom() {}

  /** Restarts all randomness from a seed. Threads that have drawn before keep their own state. */
  public static void reset(long seed) {
    try {
      Class<?> holder = Class.forName("java.lang.Math$RandomNumberGeneratorHolder");
      ((Random) read(holder, "randomNumberGenerator")).setSeed(seed + 1);
      Collections.shuffle(new ArrayList<>()); // Creates the generator.
      ((Random) read(Collections.class, "r")).setSeed(seed + 2);
      ((AtomicLong) read(ThreadLocalRandom.class, "seeder")).set(seed + 3);
      ((AtomicInteger) read(ThreadLocalRandom.class, "probeGenerator")).set(0);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this JDK's generators cannot be seeded", e);
    }
    SOURCE.setSeed(seed);
  }

  private static Object read(Class<?> owner, String name) throws ReflectiveOperationException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(null);
  }

  /** Hook: the seed of a new {@link Random}. */
  public static long nextSeed() {
    return SOURCE.nextLong();
  }

  /** Hook: replaces what {@code SecureRandom}, and so {@code UUID}, drew from the system. */
  public static void overwrite(byte[] bytes) {
    SOURCE.nextBytes(bytes);
  }

  /**
   * Hook: hashes an enum constant by name, so that maps keyed by one have the same order in every
   * run. The JDK's own constants may be keys already, and keep their hash.
   */
  public static int enumHash(int identityHash, Enum<?> constant) {
    return constant.getClass().getClassLoader() == null ? identityHash : constant.name().hashCode();
  }
}
