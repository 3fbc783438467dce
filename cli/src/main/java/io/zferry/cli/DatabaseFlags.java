package io.zferry.cli;

import io.zferry.database.jdbc.Database;
import io.zferry.database.jdbc.Secret;
import io.zferry.error.ZferryException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Which JDBC database, and as whom. */
final class DatabaseFlags {
  @Option(
      names = "--jdbc",
      paramLabel = "URL",
      description = "The database's JDBC URL, without a password.")
  @Nullable String url;

  @Option(names = "--user", paramLabel = "NAME", description = "The database user.")
  @Nullable String user;

  @Option(
      names = "--password",
      paramLabel = "REFERENCE",
      description = "Where the password is: env:VARIABLE, file:PATH or projects/P/secrets/NAME.")
  @Nullable String password;

  @Option(
      names = "--driver-jar",
      paramLabel = "JAR",
      description = "A JDBC driver or its licence, such as Db2's. Repeatable.")
  List<String> driverJars = new ArrayList<>();

  /** Refuses arguments by their names alone, since a value may be a password. */
  static ParameterException unknown(CommandSpec command, List<String> arguments) {
    List<String> names =
        arguments.stream()
            .map(
                argument ->
                    argument.startsWith("--") ? argument.replaceFirst("(?s)=.*", "") : "...")
            .toList();
    return new ParameterException(
        command.commandLine(), "Unknown or wrong option among: " + String.join(" ", names));
  }

  Database open(CloudFlags cloud) {
    Secret secret = password == null ? null : new Secret(password, cloud.access());
    if (url == null) {
      throw ZferryException.setup("Specify the database with --jdbc URL.");
    }
    return new Database(url, user, secret, driverJars);
  }
}
