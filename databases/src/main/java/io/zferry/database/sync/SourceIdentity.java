package io.zferry.database.sync;

import io.zferry.database.jdbc.Catalog;
import io.zferry.database.jdbc.Database;
import io.zferry.database.source.ColumnPart;
import io.zferry.database.source.Relation;
import io.zferry.database.source.SourceColumn;
import io.zferry.database.source.SourceReader;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Tells one source from another. Only hashes are stored, since a query may hold private values.
 *
 * @param place the server and the database
 * @param settings what else decides which table a name stands for
 */
record SourceIdentity(String place, String settings, Relation relation) {
  /** The properties by which a URL of SQL Server or jt400 names its server or database. */
  private static final Pattern ADDRESS =
      Pattern.compile("(?i);\\s*(serverName|instanceName|portNumber|port|database name)\\s*=[^;]*");

  static SourceIdentity of(Database database, SourceReader source, Relation relation)
      throws SQLException {
    String place =
        database.url().replaceFirst("[?;].*", "") + "\n" + source.connection().getCatalog();
    List<String> path =
        relation.table() == null ? new Catalog(source.connection()).searchPath() : List.of();
    List<String> address =
        ADDRESS
            .matcher(database.url())
            .results()
            .map(found -> found.group().toLowerCase(Locale.ROOT))
            .sorted()
            .toList();
    return new SourceIdentity(place, address + "\n" + path, relation);
  }

  /** A query's text is left out, because that of a full run may well name the day. */
  String origin() {
    return hash(place, settings, relation.table() == null ? "" : relation.from());
  }

  @Nullable String query() {
    return relation.table() == null ? hash(relation.from()) : null;
  }

  /** The source with its key and version column, by which changes are followed. */
  String following(String version) {
    return hash(
        place,
        relation.from(),
        relation.key().stream().map(SourceColumn::sql).collect(Collectors.joining()),
        version);
  }

  /** Whether a table's last run read this source. */
  boolean wasReadBy(SyncWatermark last) {
    if (last.origin() == null) {
      return hasKeyOf(last);
    }
    return last.origin().equals(origin()) && (last.query() == null || last.query().equals(query()));
  }

  /** Whether a table's last run followed this source by the same key, with any version column. */
  boolean hasKeyOf(SyncWatermark last) {
    return Stream.concat(Stream.of(""), relation.columns().stream().map(SourceColumn::name))
        .map(this::following)
        .anyMatch(last.source()::equals);
  }

  String columns() {
    return hash(
        relation.parts().stream()
            .map(ColumnPart::spec)
            .map(
                spec ->
                    spec.name()
                        + spec.type().kind()
                        + spec.type().precision()
                        + ","
                        + spec.type().scale()
                        + spec.description())
            .toArray(String[]::new));
  }

  static String hash(String... lines) {
    return DigestUtils.sha256Hex(String.join("\n", lines));
  }
}
