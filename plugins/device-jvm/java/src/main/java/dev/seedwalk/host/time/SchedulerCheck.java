package dev.seedwalk.host.time;

import dev.seedwalk.jdk.Driver;
import dev.seedwalk.jdk.Scheduler;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;

/**
 * Prints how many classes the JVM defines while the baton goes round. There must be none: defining
 * one under the scheduler's lock can deadlock with the JVM's reference handler, though seldom.
 */
public final class SchedulerCheck {
  /** Well past the number of calls after which the JVM compiles a method handle anew. */
  private static final int ROUNDS = 400;

  private static final Object MONITOR = new Object();

  private SchedulerCheck() {}

  public static void main(String[] arguments) {
    ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
    Driver driver = new Driver((thread, turn) -> Driver.Diagnosis.WORKING);
    new Thread(SchedulerCheck::waitForEver).start();
    goRound(driver, 2);
    long before = classes.getTotalLoadedClassCount();
    goRound(driver, ROUNDS);
    long defined = classes.getTotalLoadedClassCount() - before;
    System.out.println(defined);
    Runtime.getRuntime().halt(0);
  }

  private static void goRound(Driver driver, int rounds) {
    for (int round = 0; round < rounds; round++) {
      driver.runUntilIdle();
      synchronized (MONITOR) {
        Scheduler.notifyOne(MONITOR);
      }
    }
  }

  private static void waitForEver() {
    synchronized (MONITOR) {
      try {
        while (true) {
          Scheduler.waitOn(MONITOR);
        }
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
