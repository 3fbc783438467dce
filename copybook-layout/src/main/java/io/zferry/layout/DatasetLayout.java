package io.zferry.layout;

import io.zferry.error.ZferryException;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the records of a dataset, as the copybook and the reading options describe them.
 *
 * @param length the length of the longest record, headers and trailers included
 * @param tables one layout, or one for each record type where the types go to their own tables
 * @param routes which table a record belongs to; empty where the types are not split. The fields
 *     that they test lie at fixed offsets
 * @param carries keys copied from parent records, the outermost parent first
 * @param header the records that open each file and are no data
 * @param trailer the records that close each file and are no data
 * @param checks what the header or trailer says of the data
 * @param delimited how the records are written, if they are delimited
 */
public record DatasetLayout(
    int length,
    List<Layout> tables,
    List<Rule> routes,
    List<Carry> carries,
    Control header,
    Control trailer,
    List<Check> checks,
    @Nullable DelimitedFormat delimited)
    implements Serializable {
  public DatasetLayout(
      int length,
      List<Layout> tables,
      List<Rule> routes,
      List<Carry> carries,
      Control header,
      Control trailer,
      List<Check> checks) {
    this(length, tables, routes, carries, header, trailer, checks, null);
  }

  public DatasetLayout delimitedAs(DelimitedFormat format) {
    return new DatasetLayout(length, tables, routes, carries, header, trailer, checks, format);
  }

  /** Refuses delimited records for work that needs each field at its place in the file. */
  public void requirePositions(String work) {
    if (delimited != null) {
      throw ZferryException.setup(
          "%s needs records whose fields have positions, and these are delimited.", work);
    }
  }

  /**
   * A parent's field that is copied in front of the records after it. Their layouts hold it at the
   * negative {@code offset}, and the byte before that is X'00' until a parent has been seen.
   *
   * @param table the parent's table
   * @param source the field in the parent's record, at a fixed offset
   */
  public record Carry(int table, Field source, int offset) implements Serializable {}

  /**
   * Header or trailer records.
   *
   * @param records how many there are: one, where there is a layout
   * @param layout their layout, or null where they are passed over unread
   */
  public record Control(int records, @Nullable Layout layout) implements Serializable {
    public static final Control NONE = new Control(0, null);
  }

  /** A figure in a header or trailer. Its field is an exact number at a fixed offset. */
  public sealed interface Check extends Serializable {
    Field field();

    /** The fields whose sum is the figure. */
    default List<Field> fields() {
      return List.of(field());
    }

    default String name() {
      return fields().stream()
          .map(field -> field.name().cobol())
          .collect(Collectors.joining(" + "));
    }

    boolean inHeader();
  }

  /**
   * The number of data records, or with {@code countsControls} of all records.
   *
   * @param fields those that add up to it, such as one for each record type
   */
  public record CountCheck(List<Field> fields, boolean inHeader, boolean countsControls)
      implements Check {
    @Override
    public Field field() {
      return fields.get(0);
    }
  }

  /**
   * The sum of a data field.
   *
   * @param column the path of column names down to the summed column of {@code table}
   */
  public record TotalCheck(Field field, boolean inHeader, int table, List<String> column)
      implements Check {}

  /** A dataset with one kind of record and nothing else. */
  public static DatasetLayout of(Layout layout) {
    return new DatasetLayout(
        layout.length(),
        List.of(layout),
        List.of(),
        List.of(),
        Control.NONE,
        Control.NONE,
        List.of());
  }

  /** The layouts of the tables, and then those of the header and trailer. */
  public Stream<Layout> layouts() {
    return Stream.concat(
        tables.stream(), Stream.of(header.layout, trailer.layout).filter(Objects::nonNull));
  }

  /** The same records, with a change to each of their layouts. */
  public DatasetLayout withLayouts(UnaryOperator<Layout> change) {
    UnaryOperator<Control> control =
        own -> own.layout == null ? own : new Control(own.records, change.apply(own.layout));
    return new DatasetLayout(
        length,
        tables.stream().map(change).toList(),
        routes,
        carries,
        control.apply(header),
        control.apply(trailer),
        checks,
        delimited);
  }
}
