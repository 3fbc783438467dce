package io.zferry.cli;

import io.zferry.database.jdbc.Database;
import io.zferry.database.jdbc.Secret;
import io.zferry.error.ZferryException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A sync's target, where that is another database. */
final class CopyFlags {
  @Option(
      names = "--to-jdbc",
      paramLabel = "URL",
      description = "Copy to this database instead of a warehouse.")
  @Nullable String url;

  @Option(names = "--to-user", paramLabel = "NAME", description = "The user of that database.")
  @Nullable String user;

  @Option(
      names = "--to-password",
      paramLabel = "REFERENCE",
      description = "Where that user's password is stored.")
  @Nullable String password;

  @Option(
      names = "--schema-only",
      description = "Print the DDL that makes that database match, and copy no rows.")
  boolean schemaOnly;

  @Option(names = "--apply", description = "For --schema-only: run the DDL too.")
  boolean apply;

  /** The database, if one is named. */
  @Nullable Database open(DatabaseFlags source, CloudFlags cloud) {
    Secret secret = password == null ? null : new Secret(password, cloud.access());
    if (!schemaOnly && apply) {
      throw ZferryException.setup("--apply needs --schema-only.");
    }
    if (url == null && (user != null || secret != null || schemaOnly)) {
      throw ZferryException.setup("Specify the target database with --to-jdbc URL.");
    }
    return url == null ? null : new Database(url, user, secret, source.driverJars);
  }
}
