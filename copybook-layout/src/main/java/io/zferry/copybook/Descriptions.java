package io.zferry.copybook;

import io.zferry.db2.CreateTableParser;
import io.zferry.db2.SyspunchParser;
import io.zferry.error.ZferryException;
import io.zferry.frontend.LayoutParser;
import io.zferry.frontend.RecordChoice;
import io.zferry.frontend.RecordOverlays;
import io.zferry.frontend.SourceText;
import io.zferry.ims.Dbd;
import io.zferry.ims.ImsUnload;
import io.zferry.layout.DelimitedFormat;
import io.zferry.layout.Layout;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.pli.PliParser;
import io.zferry.schema.ColumnNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The front end for all of a dataset's files together: its copybooks, of any kind, and any DBD. */
final class Descriptions implements LayoutParser<SourceText> {
  /** The first that accepts a text parses it. */
  private static final List<LayoutParser<SourceText>> PARSERS =
      List.of(new SyspunchParser(), new CreateTableParser(), new PliParser(), new CobolParser());

  @Override
  public boolean accepts(SourceText source) {
    return true;
  }

  private static LayoutParser<SourceText> parserOf(SourceText source) {
    SourceLine.checkSize(source.name(), source.text().length());
    return PARSERS.stream().filter(parser -> parser.accepts(source)).findFirst().orElseThrow();
  }

  @Override
  public void resolveMembers(SourceText source, ReadOptions options) {
    sources(source, options).forEach(each -> parserOf(each).resolveMembers(each, options));
    dbd(source, options);
  }

  @Override
  public List<String> recordNames(SourceText source, ReadOptions options) {
    return sources(source, options).stream()
        .flatMap(each -> parserOf(each).recordNames(each, options).stream())
        .toList();
  }

  private static List<SourceText> sources(SourceText first, ReadOptions options) {
    return Stream.concat(
            Stream.of(first),
            options.all(ReadOption.EXTRA_COPYBOOK).stream()
                .distinct()
                .map(name -> file(first, ReadOption.EXTRA_COPYBOOK, name)))
        .toList();
  }

  private static SourceText file(SourceText first, ReadOption<String> option, String name) {
    String text =
        first
            .members()
            .apply(name)
            .orElseThrow(
                () ->
                    ZferryException.setup(
                        "%s: there is no such file or member", option.with(name)));
    return new SourceText(name, text, first.members());
  }

  private static Optional<Dbd> dbd(SourceText source, ReadOptions options) {
    if (options.get(ReadOption.DBD).isEmpty() && !options.all(ReadOption.SEGMENT).isEmpty()) {
      throw ZferryException.setup("%s needs %s", ReadOption.SEGMENT, ReadOption.DBD);
    }
    return options
        .get(ReadOption.DBD)
        .map(name -> Dbd.parse(name, file(source, ReadOption.DBD, name).text()));
  }

  private Optional<ImsUnload> unload(SourceText source, ReadOptions options) {
    return dbd(source, options).map(dbd -> new ImsUnload(dbd, records(source, options), options));
  }

  @Override
  public ReadOptions defaultOptions(SourceText source, ReadOptions given) {
    return unload(source, given)
        .map(unload -> unload.complete(given))
        .orElseGet(() -> isAlone(given) ? parserOf(source).defaultOptions(source, given) : given);
  }

  private static boolean isAlone(ReadOptions options) {
    return options.all(ReadOption.EXTRA_COPYBOOK).isEmpty()
        && options.get(ReadOption.DBD).isEmpty();
  }

  @Override
  public Layout parse(SourceText source, ReadOptions options) {
    return isAlone(options)
        ? parserOf(source).parse(source, options)
        : unload(source, options).map(ImsUnload::layout).orElseGet(() -> records(source, options));
  }

  @Override
  public Optional<DelimitedFormat> delimited(SourceText source, ReadOptions options) {
    return parserOf(source).delimited(source, options);
  }

  /**
   * The records of every copybook. A choice among them applies to the copybooks that it names a
   * record of.
   */
  private Layout records(SourceText first, ReadOptions options) {
    new RecordChoice(options).require("the copybooks together", recordNames(first, options), false);
    List<Layout> layouts = new ArrayList<>();
    for (SourceText source : sources(first, options)) {
      LayoutParser<SourceText> parser = parserOf(source);
      if (parser instanceof SyspunchParser || parser instanceof CreateTableParser) {
        throw ZferryException.setup(
            "%s is a LOAD statement or a CREATE TABLE, which describes a whole file and cannot be joined with a copybook or a DBD",
            source.name());
      }
      List<String> names = parser.recordNames(source, options);
      ReadOptions own = options.without(ReadOption.RECORD);
      for (String record : options.all(ReadOption.RECORD)) {
        own =
            names.stream().anyMatch(name -> RecordChoice.isSame(name, record))
                ? own.with(ReadOption.RECORD, record)
                : own;
      }
      Layout layout = parser.parse(source, parser.defaultOptions(source, own));
      layouts.add(
          layout.name().equals(Layout.NAMELESS)
              ? new Layout(stem(source.name()), layout.items())
              : layout);
    }
    return RecordOverlays.of(layouts);
  }

  /** A copybook that has no 01 level goes by the name of its file or member. */
  private static String stem(String name) {
    return ColumnNames.sanitize(
        name.replaceFirst("^.*[/\\\\(]", "").replaceFirst("\\)$|\\.[^.]*$", ""));
  }
}
