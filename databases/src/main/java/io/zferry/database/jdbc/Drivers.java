package io.zferry.database.jdbc;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the driver of a URL, among those that are shipped and those in a user's jars. */
final class Drivers {
  private static final Map<List<String>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private Drivers() {}

  static Driver find(String url, List<String> jars) throws SQLException {
    ClassLoader loader = LOADERS.computeIfAbsent(jars, Drivers::loader);
    for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
      if (driver.acceptsURL(url)) {
        return driver;
      }
    }
    throw ZferryException.setup(
        "No driver takes the URL %s. The drivers for jdbc:postgresql:, jdbc:sqlserver: and jdbc:as400: are built in. For Db2 or another database, supply its jar, and any licence jar, with %s.",
        url, option("driver-jar"));
  }

  private static ClassLoader loader(List<String> jars) {
    return new URLClassLoader(
        jars.stream().map(Drivers::local).toArray(URL[]::new), Drivers.class.getClassLoader());
  }

  private static URL local(String jar) {
    try {
      if (FileStores.isLocal(jar)) {
        return Path.of(jar).toRealPath().toUri().toURL();
      }
      Path copy = Files.createTempFile("zferry-driver", ".jar");
      copy.toFile().deleteOnExit();
      try (InputStream in = FileStores.open(jar, 0)) {
        Files.copy(in, copy, StandardCopyOption.REPLACE_EXISTING);
      }
      return copy.toUri().toURL();
    } catch (IOException failed) {
      throw FileStores.failure(failed);
    }
  }
}
