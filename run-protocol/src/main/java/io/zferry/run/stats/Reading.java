package io.zferry.run.stats;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a run read its records.
 *
 * @param copybook the copybook's name
 * @param encoding the JDK's name for the data's code page
 * @param options the reading options that were given, as on a command line
 * @param records the layout of each table, in the tables' order
 */
public record Reading(
    String copybook, String encoding, List<String> options, List<RecordLayout> records)
    implements Serializable {

  /** One kind of record, {@code length} bytes at its longest. */
  public record RecordLayout(String name, int length, List<Entry> fields) implements Serializable {}

  /**
   * A field, group or table. Offsets and lengths are those of the longest record.
   *
   * @param path what a reject calls it
   * @param storage how a field's bytes look
   * @param occurs a table's OCCURS clause, without that word
   * @param stride the length of one occurrence of a table
   * @param fields the members of a group or table
   */
  public record Entry(
      String name,
      String path,
      int offset,
      int length,
      @Nullable String picture,
      @Nullable Storage storage,
      @Nullable String occurs,
      @Nullable Integer stride,
      @Nullable String redefines,
      @Nullable String column,
      @Nullable String type,
      @Nullable List<Entry> fields)
      implements Serializable {

    public List<Entry> members() {
      return fields == null ? List.of() : fields;
    }

    /** The clauses, as a copybook has them. */
    public String declaration() {
      return Stream.of(
              picture,
              occurs == null ? null : "OCCURS " + occurs,
              redefines == null ? null : "REDEFINES " + redefines)
          .filter(Objects::nonNull)
          .collect(Collectors.joining(" "));
    }
  }

  /** The families of storage. */
  public enum Storage {
    TEXT,
    ZONED,
    PACKED,
    BINARY,
    FLOAT,
    BYTES
  }
}
