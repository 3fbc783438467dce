package io.zferry.copybook;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.NearNames;
import io.zferry.error.ZferryException;
import io.zferry.frontend.LayoutParser;
import io.zferry.frontend.SourceText;
import io.zferry.layout.Layout;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.List;
import java.util.Locale;

/** The front end for COBOL copybooks. */
final class CobolParser implements LayoutParser<SourceText> {
  /** A copybook has no fixed start, so this parser is tried last and accepts any text. */
  @Override
  public boolean accepts(SourceText source) {
    return true;
  }

  @Override
  public void resolveMembers(SourceText source, ReadOptions options) {
    entries(source, options);
  }

  @Override
  public Layout parse(SourceText source, ReadOptions options) {
    if (!options.all(ReadOption.DDL).isEmpty()) {
      throw ZferryException.setup(
          "%s needs the unload's SYSPUNCH file as %s",
          ReadOption.DDL.with(options.all(ReadOption.DDL).get(0)), option("copybook"));
    }
    return new LayoutBuilder(options)
        .layout(chosen(EntryTree.records(source.name(), entries(source, options)), options));
  }

  /** The records that the options name, in the order written, or all where they name none. */
  private static List<Entry> chosen(List<Entry> records, ReadOptions options) {
    List<String> declared =
        records.stream()
            .filter(record -> !record.isFiller())
            .map(record -> fold(record.name))
            .toList();
    for (String name : options.all(ReadOption.RECORD)) {
      if (!declared.contains(fold(name))) {
        List<String> near = NearNames.of(fold(name), declared);
        throw ZferryException.setup(
            "%s: the copybook has no such 01 level. It has %s",
            ReadOption.RECORD.with(name),
            declared.isEmpty()
                ? "none with a name"
                : String.join(
                    ", ", (near.isEmpty() ? declared : near).stream().limit(12).toList()));
      }
    }
    List<String> wanted = options.all(ReadOption.RECORD).stream().map(CobolParser::fold).toList();
    return records.stream()
        .filter(record -> wanted.isEmpty() || wanted.contains(fold(record.name)))
        .toList();
  }

  private static String fold(String name) {
    return name.toUpperCase(Locale.ROOT).replace('_', '-');
  }

  private static List<Entry> entries(SourceText source, ReadOptions options) {
    return new CopyExpander(options, source.members()).entries(source.name(), source.text());
  }
}
