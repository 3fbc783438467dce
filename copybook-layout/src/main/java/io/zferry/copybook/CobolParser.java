package io.zferry.copybook;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import io.zferry.frontend.LayoutParser;
import io.zferry.frontend.RecordChoice;
import io.zferry.frontend.SourceText;
import io.zferry.layout.Layout;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The front end for COBOL: a copybook, or the DATA DIVISION of a whole program. */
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
  public List<String> recordNames(SourceText source, ReadOptions options) {
    return names(entries(source, options));
  }

  @Override
  public ReadOptions defaultOptions(SourceText source, ReadOptions given) {
    Optional<CobolProgram> program = CobolProgram.of(source);
    if (program.isEmpty()) {
      return given;
    }
    ReadOptions options = program.get().complete(given);
    List<Optional<FileDescription>> files =
        chosen(source, options).stream()
            .map(entry -> Optional.ofNullable(entry.file))
            .distinct()
            .toList();
    return files.size() == 1
        ? files.get(0).map(file -> file.complete(options)).orElse(options)
        : options;
  }

  @Override
  public Layout parse(SourceText source, ReadOptions options) {
    if (!options.all(ReadOption.DDL).isEmpty()) {
      throw ZferryException.setup(
          "%s needs the unload's SYSPUNCH file as %s",
          ReadOption.DDL.with(options.all(ReadOption.DDL).get(0)), option("copybook"));
    }
    return new LayoutBuilder(options)
        .layout(EntryTree.records(source.name(), chosen(source, options)));
  }

  private static boolean startsRecord(Entry entry) {
    return entry.level == 1 || entry.level == Entry.STANDALONE;
  }

  /** The names of the records, and of the files, each of which stands for all of its records. */
  private static List<String> names(List<Entry> entries) {
    return entries.stream()
        .filter(entry -> entry.level == 1 && !entry.isFiller())
        .flatMap(
            entry ->
                Stream.concat(
                    Stream.ofNullable(entry.file).map(FileDescription::name),
                    Stream.of(entry.name)))
        .distinct()
        .toList();
  }

  /** The entries of the records that the options name, or of all where they name none. */
  private static List<Entry> chosen(SourceText source, ReadOptions options) {
    List<Entry> entries = entries(source, options);
    RecordChoice choice = new RecordChoice(options);
    if (!choice.isMetBy(names(entries))) {
      requireSound(entries.stream().filter(Entry::isFiller).toList());
    }
    choice.require(source.name(), names(entries), CobolProgram.of(source).isPresent());
    List<Entry> chosen = new ArrayList<>();
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    boolean isChosen = !choice.isStated();
    for (Entry entry : entries) {
      if (startsRecord(entry) && choice.isStated()) {
        isChosen =
            entry.level == 1
                && (choice.includes(entry.name)
                    || entry.file != null && choice.includes(entry.file.name()));
        if (isChosen && !entry.isFiller() && !seen.add(entry.name)) {
          throw entry.error(
              "several records have this name. Put the dataset's own in a copybook by itself");
        }
      }
      if (isChosen) {
        chosen.add(entry);
      }
    }
    requireSound(chosen);
    return chosen;
  }

  private static void requireSound(List<Entry> entries) {
    for (Entry entry : entries) {
      if (entry.fault != null) {
        throw entry.fault;
      }
    }
  }

  private static List<Entry> entries(SourceText source, ReadOptions options) {
    Optional<CobolProgram> program = CobolProgram.of(source);
    return new CopyExpander(
            program.map(found -> found.complete(options)).orElse(options),
            source.members(),
            program.isPresent())
        .entries(source.name(), program.map(CobolProgram::data).orElse(source.text()));
  }
}
