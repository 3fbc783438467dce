package io.zferry.read;

import io.zferry.copybook.Copybook;
import io.zferry.decode.RecordMeasurer;
import io.zferry.decode.RecordRules;
import io.zferry.framing.Framer;
import io.zferry.framing.Window;
import io.zferry.layout.CodePage;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.DelimitedFormat;
import io.zferry.masking.MaskKey;
import io.zferry.masking.Masking;
import io.zferry.options.Framing;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.RecordFormat;
import io.zferry.overrides.LengthField;
import io.zferry.overrides.Utf8Lines;
import io.zferry.schema.TableSchema;
import io.zferry.shape.OutputTable;
import io.zferry.shape.Shaper;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** A layout with the options that say how its records are read. */
public record ReadPlan(DatasetLayout layout, ReadOptions options) implements Serializable {
  public static ReadPlan of(Copybook copybook, ReadOptions options) {
    ReadPlan plan = unkeyed(copybook, options);
    return new ReadPlan(
        plan.layout, Masking.keyed(plan.layout, plan.options, () -> MaskKey.read(options)));
  }

  /** A plan that describes records, and cannot make tokens. */
  public static ReadPlan unkeyed(Copybook copybook, ReadOptions given) {
    ReadOptions options = Utf8Lines.settle(copybook.complete(given), copybook::layout);
    return new ReadPlan(Masking.checked(copybook.layout(options), options), options);
  }

  /** The tables that are written. */
  public List<OutputTable> tables() {
    return new Shaper(layout, options).tables();
  }

  /** The schema of each table, as its batches have it. */
  public List<TableSchema> schemas() {
    return tables().stream().map(OutputTable::schema).toList();
  }

  /** The same layout with one more option, which must be one that does not shape the layout. */
  public ReadPlan with(ReadOption<?> option, String value) {
    return new ReadPlan(layout, options.with(option, value));
  }

  /** The length of a fixed record. */
  public int lrecl() {
    return options.get(ReadOption.LRECL).orElse(layout.length());
  }

  /** Whether blanks fill each delimited record. A rejects file has them as the dataset did. */
  boolean isPadded(Framing framing) {
    return isFixed(framing)
        || framing == Framing.REJECTS
            && options.get(ReadOption.RECFM).isEmpty()
            && options.get(ReadOption.LRECL).isPresent();
  }

  private boolean isFixed(Framing framing) {
    return framing == Framing.FIXED
        || options.get(ReadOption.RECFM).equals(Optional.of(RecordFormat.FIXED));
  }

  RecordRules rules(Framing framing) {
    return new RecordRules(
        options.encoding(),
        layout.length(),
        isFixed(framing) && layout.delimited() == null,
        options.has(ReadOption.IGNORE_SURPLUS),
        options.has(ReadOption.ALL_OVERLAYS));
  }

  /** Whether the rows may go to several tables. */
  public boolean splitsTables() {
    return options.has(ReadOption.SPLIT_TABLES) || options.has(ReadOption.CHILD_TABLES);
  }

  /** Whether lines of UTF-8 are taken to count characters, though nobody said so. */
  boolean guessesPositions() {
    return options.has(ReadOption.UTF8_LINES) && options.get(ReadOption.HOST_ENCODING).isEmpty();
  }

  /** Cuts a file into records as the layout describes them. */
  public Framer framer(Framing framing, Window window) {
    Framer framer = storedRecords(framing, window);
    if (options.has(ReadOption.KEEP_RDW) && framing.hasDescriptors()) {
      framer = framer.withRdws(framing != Framing.RDW_EXCLUSIVE);
    } else if (options.has(ReadOption.UTF8_LINES) && framing == Framing.LINES) {
      framer = framer.translatedTo(options.encoding(), guessesPositions() ? lrecl() : -1);
    }
    return framer.withTrailers(layout(framing).trailer().records());
  }

  private Framer storedRecords(Framing framing, Window window) {
    DelimitedFormat delimited = layout.delimited();
    if (delimited != null && framing == Framing.LINES) {
      return Framer.ofDelimitedLines(window, options.encoding(), delimited);
    }
    if (framing == Framing.NONE && options.get(ReadOption.LENGTH_FIELD).isPresent()) {
      return Framer.byLength(window, LengthField.of(layout, options).orElseThrow());
    }
    return Framer.of(
        framing,
        window,
        lrecl(),
        options.has(ReadOption.UTF8_LINES) ? CodePage.UTF8 : options.encoding(),
        () -> new RecordMeasurer(layout, options.encoding()));
  }

  /** The layout as it applies to a file. A rejects file has no header or trailer. */
  DatasetLayout layout(Framing framing) {
    return framing != Framing.REJECTS
        ? layout
        : new DatasetLayout(
            layout.length(),
            layout.tables(),
            layout.routes(),
            layout.carries(),
            DatasetLayout.Control.NONE,
            DatasetLayout.Control.NONE,
            List.of());
  }
}
