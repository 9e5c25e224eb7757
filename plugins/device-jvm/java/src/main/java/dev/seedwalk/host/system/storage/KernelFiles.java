package dev.seedwalk.host.system.storage;

import dev.seedwalk.host.system.Server;
import dev.seedwalk.jdk.DevicePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The files of the kernel and the system image that apps read to learn about the phone. */
final class KernelFiles {
  static final int CORES = 4;
  private static final String CPUS = "/sys/devices/system/cpu";

  private KernelFiles() {}

  static void mount(Path folder) throws IOException {
    StringBuilder processors = new StringBuilder();
    for (int core = 0; core < CORES; core++) {
      processors
          .append("processor\t: " + core + "\nBogoMIPS\t: 38.40\nFeatures\t: fp asimd aes crc32\n")
          .append(
              "CPU implementer\t: 0x41\n"
                  + "CPU architecture: 8\n"
                  + "CPU variant\t: 0x0\n"
                  + "CPU part\t: 0xd03\n"
                  + "CPU revision\t: 4\n\n");
      for (String name : List.of("cpuinfo_min_freq", "cpuinfo_max_freq", "scaling_cur_freq")) {
        write(folder, CPUS + "/cpu" + core + "/cpufreq/" + name, "1800000\n");
      }
    }
    for (String name : List.of("possible", "present", "online")) {
      write(folder, CPUS + "/" + name, "0-" + (CORES - 1) + "\n");
    }
    write(folder, "/proc/cpuinfo", processors.toString());
    write(
        folder,
        "/proc/meminfo",
        "MemTotal:        4194304 kB\n"
            + "MemFree:         1048576 kB\n"
            + "MemAvailable:    2097152 kB\n"
            + "Buffers:            4096 kB\n"
            + "Cached:          1048576 kB\n");
    write(folder, "/proc/version", "Linux version 6.1.0 (build@android) (clang) #1 SMP PREEMPT\n");
    write(
        folder,
        "/proc/mounts",
        "/dev/root / ext4 ro 0 0\n"
            + "/dev/block/dm-0 /data f2fs rw 0 0\n"
            + "/dev/fuse /storage/emulated fuse rw 0 0\n");
    write(folder, "/proc/self/cmdline", Server.packageName() + "\0");
    write(folder, "/system/etc/hosts", "127.0.0.1 localhost\n");
    for (String path :
        List.of(
            CPUS,
            "/proc/cpuinfo",
            "/proc/meminfo",
            "/proc/version",
            "/proc/mounts",
            "/proc/self/cmdline",
            "/system")) {
      DevicePaths.mount(path, folder.resolve(path.substring(1)));
    }
  }

  private static void write(Path folder, String path, String text) throws IOException {
    Path file = folder.resolve(path.substring(1));
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
