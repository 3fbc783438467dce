package io.zferry.encode;

import io.zferry.copybook.Copybook;
import io.zferry.error.OptionRef;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Item;
import io.zferry.layout.Layout;
import io.zferry.layout.Limits;
import io.zferry.options.Assignment;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.RecordFormat;
import io.zferry.options.WriteOptions;
import io.zferry.overrides.ByteOrderCheck;
import io.zferry.overrides.LengthField;
import io.zferry.overrides.OutsideCounters;
import io.zferry.overrides.Utf8Lines;
import io.zferry.schema.ColumnSpec;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A layout with all that says how its records are written.
 *
 * @param dataset the one table of data records, with any header and trailer
 * @param controlValues what the user gives to fields of the header and trailer
 * @param lrecl the length of a fixed record, or the most of a variable one, its RDW included
 * @param spanned whether a record may be cut into segments
 * @param lengthField the field in which a record states its own length, if any
 * @param utf8Lines whether each record is translated from {@code page} to UTF-8
 */
public record WritePlan(
    DatasetLayout dataset,
    List<Assignment> controlValues,
    CodePage page,
    Framing framing,
    boolean fixed,
    int lrecl,
    boolean spanned,
    @Nullable LengthField lengthField,
    boolean utf8Lines,
    WriteOptions options)
    implements Serializable {
  static final int DESCRIPTOR = 4;

  /** The longest record that an RDW describes and that fits a block, the RDW included. */
  static final int LONGEST_UNSPANNED = 32_756;

  /**
   * Without --framing or --recfm, records are fixed unless the length of a table or VARCHAR varies.
   */
  public static WritePlan of(Copybook copybook, ReadOptions reading, WriteOptions options) {
    return of(copybook, reading, options, List.of());
  }

  /** Rows of all record types come as one table, since only that keeps their order. */
  public static WritePlan of(
      Copybook copybook, ReadOptions given, WriteOptions options, List<Assignment> controlValues) {
    if (!given.all(ReadOption.MASK).isEmpty()) {
      throw ZferryException.setup(
          "An export writes the values that it is given. Remove %s, or mask the fields when they are loaded.",
          ReadOption.MASK);
    }
    if (given.get(ReadOption.DBD).isPresent()) {
      throw ZferryException.setup(
          "An IMS unload can be read, but not written. Remove %s, and export each segment by its own copybook.",
          ReadOption.DBD);
    }
    if (!given.all(ReadOption.WHERE).isEmpty()) {
      throw ZferryException.setup(
          "An export writes every row that it is given. Remove %s, and filter in the query.",
          ReadOption.WHERE);
    }
    Set<String> splitting = Set.of(ReadOption.SPLIT_TABLES.name(), ReadOption.CARRY.name());
    ReadOptions reading =
        new ReadOptions(
            Utf8Lines.settle(copybook.complete(given), copybook::layout).settings().stream()
                .filter(setting -> !splitting.contains(setting.name()))
                .toList());
    DatasetLayout layout = copybook.layout(reading);
    layout.requirePositions("An export");
    WritePlan plan = of(layout, List.copyOf(controlValues), reading, options);
    ByteOrderCheck.requireKnown(plan.dataset(), reading);
    ControlRecord.check(plan);
    return plan;
  }

  /** The plan for a layout from any front end. */
  public static WritePlan of(Layout layout, ReadOptions reading, WriteOptions options) {
    return of(DatasetLayout.of(layout), List.of(), reading, options);
  }

  private static WritePlan of(
      DatasetLayout dataset,
      List<Assignment> controlValues,
      ReadOptions reading,
      WriteOptions options) {
    Layout layout = dataset.tables().get(0);
    UnpaddedWriter.check(layout);
    Optional<RecordFormat> recfm = reading.get(ReadOption.RECFM);
    LengthField length = LengthField.of(dataset, reading).orElse(null);
    boolean varies = length != null || layout.walk().anyMatch(Item::slides);
    Framing variable = length == null || length.isRdw() ? Framing.RDW : Framing.NONE;
    boolean usuallyFixed = recfm.map(RecordFormat.FIXED::equals).orElse(!varies);
    Framing framing =
        reading.get(ReadOption.FRAMING).orElse(usuallyFixed ? Framing.FIXED : variable);
    OptionRef chosen = ReadOption.FRAMING.with(framing.spelling());
    if (framing == Framing.REJECTS) {
      throw ZferryException.setup("%s is only for reading a rejects file.", chosen);
    } else if (framing == Framing.FIXED && recfm.isPresent() && !usuallyFixed) {
      throw ZferryException.setup(
          "%s needs records of one length, but %s says that their length varies. Remove one of the two.",
          chosen, ReadOption.RECFM);
    }
    boolean fixed =
        framing == Framing.FIXED || recfm.isPresent() && usuallyFixed && framing != Framing.NONE;
    if (fixed || framing == Framing.NONE && length == null) {
      OutsideCounters.refuse(dataset);
    }
    boolean described = framing == Framing.RDW || framing == Framing.BDW;
    boolean spanned = described && !fixed && spans(reading);
    int most =
        described && !spanned || framing == Framing.XCOM
            ? LONGEST_UNSPANNED
            : (framing == Framing.RDW_EXCLUSIVE ? Character.MAX_VALUE : Limits.RECORD_LENGTH)
                + DESCRIPTOR;
    int lrecl = reading.get(ReadOption.LRECL).orElse(fixed ? layout.length() : most);
    int longest = fixed && framing != Framing.FIXED ? lrecl + DESCRIPTOR : lrecl;
    if (longest > most) {
      throw ZferryException.setup(
          "Records of %s bytes are too long for %s. Use %s with %s.",
          lrecl,
          chosen,
          ReadOption.FRAMING.with(Framing.RDW.spelling()),
          ReadOption.RECFM.with("VBS"));
    }
    return new WritePlan(
        dataset,
        controlValues,
        reading.encoding(),
        framing,
        fixed,
        lrecl,
        spanned,
        length,
        reading.has(ReadOption.UTF8_LINES),
        options);
  }

  private static boolean spans(ReadOptions reading) {
    return reading.settings().stream()
        .filter(setting -> setting.name().equals(ReadOption.RECFM.name()))
        .reduce((earlier, later) -> later)
        .filter(recfm -> recfm.value().toUpperCase(Locale.ROOT).contains("S"))
        .isPresent();
  }

  /** The layout of the data records. */
  public Layout layout() {
    return dataset.tables().get(0);
  }

  WritePlan forControl(Layout layout) {
    return new WritePlan(
        DatasetLayout.of(layout),
        List.of(),
        page,
        framing,
        fixed,
        lrecl,
        spanned,
        lengthField,
        utf8Lines,
        WriteOptions.DEFAULTS);
  }

  public WritePlan with(WriteOptions newOptions) {
    return new WritePlan(
        dataset,
        controlValues,
        page,
        framing,
        fixed,
        lrecl,
        spanned,
        lengthField,
        utf8Lines,
        newOptions);
  }

  /** The names of the columns, nested and flat, by which a file's header is known. */
  public List<String> columnNames() {
    return layout()
        .walk()
        .flatMap(item -> item.columns().stream())
        .map(ColumnSpec::name)
        .distinct()
        .toList();
  }

  /** A number of rows whose records and columns stay in a core's own cache. */
  public int batchRows() {
    return Math.max(256, Math.min(1024, (1 << 19) / Math.max(1, layout().length())));
  }
}
