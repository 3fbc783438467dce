package io.zferry.options;

import io.zferry.error.OptionName;
import io.zferry.error.ZferryException;
import io.zferry.layout.BlankBinary;
import io.zferry.layout.CodePage;
import io.zferry.layout.Endianness;
import io.zferry.layout.Limits;
import io.zferry.layout.Storage.FloatFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A reading option. The command line, the options file, the template and the uploader all take
 * their options from {@link #all}, so each is declared here alone.
 *
 * @param <T> the type of its value
 */
public final class ReadOption<T> implements OptionName {
  private static final List<ReadOption<?>> ALL = new ArrayList<>();

  public static final ReadOption<RecordFormat> RECFM =
      single(
          "recfm",
          "RECFM",
          RecordFormat::of,
          "The dataset's record format: F, FB, V, VB, VBS or U.");
  public static final ReadOption<Integer> LRECL =
      single(
          "lrecl",
          "BYTES",
          text -> (int) OptionValues.number(text, 1, Limits.RECORD_LENGTH),
          "The dataset's record length. Default: the copybook's.");
  public static final ReadOption<Framing> FRAMING =
      single(
          "framing",
          "KIND",
          text -> OptionValues.choice(text, Framing.values()),
          "How records are delimited: fixed, rdw, rdw-exclusive, bdw, zowe, xcom, lines, none or rejects. Default: detected.");
  public static final ReadOption<Boolean> KEEP_RDW =
      flag("keep-rdw", "The copybook's first four bytes describe the RDW.");
  public static final ReadOption<FieldPlus> LENGTH_FIELD =
      single(
          "length-field",
          "FIELD[+N]",
          FieldPlus::of,
          "The records have no RDWs: each is as long as this field says, plus N. +-N subtracts.");
  public static final ReadOption<CodePage> ENCODING =
      single("encoding", "PAGE", CodePage::of, "The data's code page. Default: 037.");
  public static final ReadOption<CodePage> HOST_ENCODING =
      single(
          "host-encoding",
          "PAGE",
          CodePage::of,
          "For lines of UTF-8: the code page in which the copybook counts positions. Default: windows-1252, which counts characters. utf-8 counts bytes.");
  public static final ReadOption<Boolean> UTF8_LINES =
      flag("utf8-lines", "The file is lines of UTF-8, which are translated to the code page.")
          .in(Scope.STORED);
  public static final ReadOption<Dialect> DIALECT =
      single(
          "dialect",
          "NAME",
          Dialect::of,
          "Produce the same columns as Google's Mainframe Connector: open-source, open-source-remote or successor.");
  public static final ReadOption<CodePage> PIC_T_ENCODING =
      single(
          "pic-t-encoding",
          "PAGE",
          CodePage::of,
          "With an open-source dialect, the code page of PIC T.");
  public static final ReadOption<FloatFormat> FLOATS =
      single(
          "floats",
          "KIND",
          text -> OptionValues.choice(text, FloatFormat.values()),
          "COMP-1 and COMP-2 are hex (the default) or ieee.");
  public static final ReadOption<Endianness> BYTE_ORDER =
      single(
          "byte-order",
          "big|little",
          text -> OptionValues.choice(text, Endianness.values()),
          "The byte order of COMP-5 and of IEEE floats. Default: big in EBCDIC data. Other data must state it.");
  public static final ReadOption<BlankBinary> BLANK_BINARY =
      single(
          "blank-binary",
          "reject|null|value",
          text -> OptionValues.choice(text, BlankBinary.values()),
          "What a COMP field of all spaces is. Default: reject.");
  public static final ReadOption<Boolean> IGNORE_SURPLUS =
      flag("ignore-surplus", "Ignore data past the end of the layout.");
  public static final ReadOption<RejectLimit> MAX_REJECTS =
      single(
          "max-rejects",
          "LIMIT",
          RejectLimit::of,
          "Records that may be rejected, as a count or a percentage. Default: 0.");
  public static final ReadOption<List<String>> KEY =
      repeated("key", "A,B", OptionValues::names, "For a merge: the fields that identify a row.")
          .in(Scope.TABLE);
  public static final ReadOption<Boolean> DELETE_MISSING =
      flag(
              "delete-missing",
              "For a merge of a full extract: delete the rows whose keys the input lacks.")
          .in(Scope.TABLE);
  public static final ReadOption<Assignment> DELETE_WHEN =
      repeated(
              "delete-when",
              "FIELD=VALUE",
              Assignment::of,
              "For a merge: a record with this value deletes its key.")
          .in(Scope.TABLE);
  public static final ReadOption<Boolean> HISTORY =
      flag("history", "For a merge: keep every version of each row in TABLE_history.")
          .in(Scope.TABLE);
  public static final ReadOption<List<String>> BY =
      repeated(
              "by",
              "A,B",
              OptionValues::names,
              "For an overwrite: replace the rows that have the input's values of these fields.")
          .in(Scope.TABLE);
  public static final ReadOption<String> RUN_ID =
      single(
              "run-id",
              "TEXT",
              String::strip,
              "Tells this run from another that appends the same records.")
          .in(Scope.TABLE);
  public static final ReadOption<Long> MIN_ROWS =
      single(
              "min-rows",
              "N",
              text -> OptionValues.number(text, 0, 1L << 50),
              "Refuse an input that gives fewer rows. Default: 0.")
          .in(Scope.TABLE);
  public static final ReadOption<DeleteLimit> MAX_DELETES =
      single(
              "max-deletes",
              "LIMIT",
              DeleteLimit::of,
              "Rows that a merge or an overwrite may delete, as a count or a percentage. Default for a merge: not every row, nor over half of 100 rows or more.")
          .in(Scope.TABLE);
  public static final ReadOption<Reconciliation> RECONCILE =
      single(
              "reconcile",
              "totals|count",
              text -> OptionValues.choice(text, Reconciliation.values()),
              "What a load compares before it publishes a table. Default: the row count and all totals.")
          .in(Scope.TABLE);
  public static final ReadOption<Boolean> ALLOW_EXPIRED =
      flag(
              "allow-expired",
              "Load into BigQuery even if the table's partition expiration deletes some rows at once.")
          .in(Scope.TABLE);
  public static final ReadOption<Long> SPLIT_SIZE =
      single(
          "split-size",
          "BYTES",
          text -> OptionValues.number(text, 1, 1L << 50),
          "The bytes that one worker reads at a time. Default: chosen from the input's size.");

  public static final ReadOption<CodePage> COPYBOOK_ENCODING =
      single(
          "copybook-encoding", "PAGE", CodePage::of, "The copybook's code page. Default: UTF-8.");
  public static final ReadOption<String> COPY_PATH =
      repeated("copy-path", "DIR", text -> text, "A folder in which COPY statements find members.");
  public static final ReadOption<String> RECORD =
      repeated(
          "record", "NAME", String::strip, "An 01 level to take from a copybook that has several.");
  public static final ReadOption<String> DDL =
      repeated(
          "ddl",
          "FILE",
          String::strip,
          "A Db2 unload's CREATE TABLE or DCLGEN, where the copybook is its SYSPUNCH file.");
  public static final ReadOption<String> COLUMN_DELIMITER =
      single(
          "column-delimiter",
          "CHAR|tab",
          text ->
              text.equalsIgnoreCase("tab") ? "\t" : String.valueOf(OptionValues.character(text)),
          "For a delimited unload: what separates values. Default: the LOAD statement's, or a comma.");
  public static final ReadOption<String> STRING_DELIMITER =
      single(
          "string-delimiter",
          "CHAR|none",
          text -> text.equalsIgnoreCase("none") ? "" : String.valueOf(OptionValues.character(text)),
          "For a delimited unload: what encloses text. Default: the LOAD statement's, or a quotation mark.");
  public static final ReadOption<String> EXTRA_COPYBOOK =
      repeated(
          "extra-copybook",
          "FILE",
          String::strip,
          "A copybook for further record types. A second --copybook means the same.");
  public static final ReadOption<String> DBD =
      single(
          "dbd",
          "FILE",
          String::strip,
          "The DBD of an IMS unload, whose segments the copybooks describe.");
  public static final ReadOption<Assignment> SEGMENT =
      repeated(
          "segment",
          "SEGMENT=RECORD",
          Assignment::of,
          "The record that describes an IMS segment. Default: the one of its name or length.");
  public static final ReadOption<Assignment> REPLACING =
      repeated(
          "replacing",
          "OLD=NEW",
          Assignment::of,
          "Replace text in the copybook, as COPY REPLACING does.");
  public static final ReadOption<Boolean> DECIMAL_COMMA =
      flag(
          "decimal-comma",
          "The program has DECIMAL-POINT IS COMMA, or a delimited unload has decimal commas.");
  public static final ReadOption<Character> CURRENCY_SIGN =
      single(
          "currency-sign",
          "CHAR",
          OptionValues::character,
          "The program's CURRENCY SIGN. Default: $.");
  public static final ReadOption<Boolean> NSYMBOL_DBCS =
      flag(
          "nsymbol-dbcs",
          "PIC N holds double-byte EBCDIC, as under NSYMBOL(DBCS), and not UTF-16.");

  public static final ReadOption<When> WHEN =
      repeated(
          "when",
          "FIELD=VALUE:OVERLAY",
          When::of,
          "Decode OVERLAY where FIELD has VALUE. The value * matches any other. With A=1,B=2 both must hold.");
  public static final ReadOption<Boolean> ALL_OVERLAYS =
      flag(
          "all-overlays",
          "Decode every overlay in every record, and make each NULL where it does not decode.");
  public static final ReadOption<Boolean> SPLIT_TABLES =
      flag("split-tables", "Write each record type to its own table.");
  public static final ReadOption<String> CARRY =
      repeated(
          "carry",
          "FIELD",
          String::strip,
          "With split tables, copy a parent record's field onto the records after it. Name the outermost parent first.");
  public static final ReadOption<Assignment> PARENT =
      repeated(
          "parent",
          "TYPE=PARENT",
          Assignment::of,
          "With carried fields, a record type's parent. Each type then gets only the fields of its own ancestors.");
  public static final ReadOption<Boolean> FLATTEN =
      flag("flatten", "Produce flat columns instead of structs and lists.");

  public static final ReadOption<String> HEADER =
      single(
          "header",
          "RECORD|N",
          String::strip,
          "Each file starts with a header: the overlay that describes it, or a number of records to skip.");
  public static final ReadOption<String> TRAILER =
      single(
          "trailer",
          "RECORD|N",
          String::strip,
          "Each file ends with a trailer: the overlay that describes it, or a number of records to skip.");
  public static final ReadOption<String> CONTROL_COUNT =
      repeated(
          "control-count",
          "FIELD[:all]",
          String::strip,
          "A header or trailer field that counts the data records, or with :all every record.");
  public static final ReadOption<Assignment> CONTROL_TOTAL =
      repeated(
          "control-total",
          "FIELD=SUMMED",
          Assignment::of,
          "A header or trailer field that holds the sum of a data field.");

  public static final ReadOption<Assignment> FIELD_ENCODING =
      repeated(
          "field-encoding", "FIELD=PAGE", Assignment::of, "A field's or group's own code page.");
  public static final ReadOption<Assignment> DATE =
      repeated(
          "date",
          "FIELD=PATTERN",
          Assignment::of,
          "Read a field as a date, such as yyyyMMdd, yyyyDDD or db2.");
  public static final ReadOption<Assignment> TIMESTAMP =
      repeated(
          "timestamp",
          "FIELD=PATTERN",
          Assignment::of,
          "Read a field as a timestamp, such as yyyyMMddHHmmss or db2.");
  public static final ReadOption<Integer> FIRST_YEAR =
      single(
          "first-year",
          "YEAR",
          text -> (int) OptionValues.number(text, 1, 9900),
          "The first year of the 100-year window for two-digit years.");
  public static final ReadOption<String> VARCHAR =
      repeated(
          "varchar",
          "GROUP",
          String::strip,
          "Read a group of a length and a text as one Db2 VARCHAR.");
  public static final ReadOption<Boolean> UNPADDED =
      flag(
          "unpadded",
          "Each VARCHAR group stores only the bytes that its length states, and what follows it slides.");
  public static final ReadOption<Assignment> NULL_IF =
      repeated(
          "null-if",
          "FIELD=INDICATOR[:VALUE]",
          Assignment::of,
          "FIELD is NULL where INDICATOR has VALUE or, with no value, is negative.");
  public static final ReadOption<String> BYTES =
      repeated("bytes", "FIELD", String::strip, "Keep a field's or group's raw bytes.");
  public static final ReadOption<Assignment> RENAME =
      repeated("rename", "FIELD=COLUMN", Assignment::of, "Name a field's column.");
  public static final ReadOption<LetterCase> NAMES =
      single(
          "names",
          "lower|upper",
          text -> OptionValues.choice(text, LetterCase.values()),
          "The letter case of column names. Default: as in the copybook.");
  public static final ReadOption<String> STRIP_PREFIX =
      repeated(
          "strip-prefix", "TEXT", String::strip, "Remove these first words from column names.");
  public static final ReadOption<Boolean> LABELS =
      flag(
          "labels",
          "Give each field with 88 levels a column NAME_label, with the first condition that holds.");
  public static final ReadOption<String> WHERE =
      repeated(
          "where",
          "CONDITION",
          String::strip,
          "Keep only the rows that meet this CEL condition on the columns.");
  public static final ReadOption<Boolean> CHILD_TABLES =
      flag("child-tables", "Write each OCCURS to its own table, with the parent's key.");
  public static final ReadOption<String> OMIT =
      repeated("omit", "FIELD", String::strip, "Leave a field or group out.");
  public static final ReadOption<FieldMask> MASK =
      repeated(
          "mask",
          "FIELD=redact|last4|token",
          FieldMask::of,
          "Replace a field's value with NULL, its last four characters or a token.");
  public static final ReadOption<SecretName> MASK_KEY =
      single(
          "mask-key",
          "REF",
          text -> SecretName.of(text.strip(), "key"),
          "Where the key of the tokens is: env:VARIABLE, file:PATH or projects/P/secrets/NAME.");
  public static final ReadOption<String> MASK_FINGERPRINT =
      single("mask-fingerprint", "HEX", String::strip, "Identifies the key of the tokens.")
          .in(Scope.STORED);
  public static final ReadOption<String> MASKED =
      repeated("masked", "FIELD=MASK", String::strip, "A field whose bytes are already masked.")
          .in(Scope.STORED);
  public static final ReadOption<String> FILLER =
      repeated("filler", "FIELD", String::strip, "A field that has no column, but is not private.")
          .in(Scope.STORED);
  public static final ReadOption<Constant> CONSTANT =
      repeated(
          "constant",
          "COLUMN=VALUE",
          Constant::of,
          "Add a column with this value. An ISO date is a DATE, and anything else is text.");
  public static final ReadOption<String> FILE_COLUMN =
      single("file-column", "COLUMN", String::strip, "Add a column with each record's file.");
  public static final ReadOption<String> OFFSET_COLUMN =
      single(
          "offset-column", "COLUMN", String::strip, "Add a column with each record's byte offset.");

  /** How often an option may be given, and whether it needs a value. */
  public enum Arity {
    FLAG,
    SINGLE,
    REPEATED
  }

  /** Which commands offer an option. A file of options may hold those of any command. */
  public enum Scope {
    /** Every command that reads or writes records. */
    RECORDS,
    /** Only the commands that load a table. */
    TABLE,
    /** No command. A run works it out, and keeps it in its manifest and stats. */
    STORED
  }

  private final String name;
  private final String label;
  private final Arity arity;
  private final Function<String, T> parser;
  private final String help;
  private Scope scope = Scope.RECORDS;

  private ReadOption(
      String name, String label, Arity arity, Function<String, T> parser, String help) {
    this.name = name;
    this.label = label;
    this.arity = arity;
    this.parser = parser;
    this.help = help;
    ALL.add(this);
  }

  private static ReadOption<Boolean> flag(String name, String help) {
    return new ReadOption<>(name, "", Arity.FLAG, OptionValues::flag, help);
  }

  private static <T> ReadOption<T> single(
      String name, String label, Function<String, T> parser, String help) {
    return new ReadOption<>(name, label, Arity.SINGLE, parser, help);
  }

  private static <T> ReadOption<T> repeated(
      String name, String label, Function<String, T> parser, String help) {
    return new ReadOption<>(name, label, Arity.REPEATED, parser, help);
  }

  private ReadOption<T> in(Scope narrower) {
    scope = narrower;
    return this;
  }

  /** The options that name a file which travels with the copybook, by its path or as a member. */
  public static List<ReadOption<String>> ofDescriptions() {
    return List.of(DDL, EXTRA_COPYBOOK, DBD);
  }

  public static List<ReadOption<?>> all(Scope scope) {
    return ALL.stream().filter(option -> option.scope == scope).toList();
  }

  /** Every option that a user can give. */
  public static List<ReadOption<?>> all() {
    return ALL.stream().filter(option -> option.scope != Scope.STORED).toList();
  }

  /** Finds an option by its name, in any letter case and with or without - and _. */
  public static Optional<ReadOption<?>> named(String name) {
    return storedAs(name).filter(option -> option.scope != Scope.STORED);
  }

  static Optional<ReadOption<?>> storedAs(String name) {
    return ALL.stream()
        .filter(option -> fold(option.name).equalsIgnoreCase(fold(name)))
        .findFirst();
  }

  private static String fold(String name) {
    return name.strip().replace("-", "").replace("_", "");
  }

  @Override
  public String name() {
    return name;
  }

  /** What stands for the value in a usage line. */
  public String label() {
    return label;
  }

  public Scope scope() {
    return scope;
  }

  public Arity arity() {
    return arity;
  }

  public String help() {
    return help;
  }

  T parse(String text) {
    try {
      return parser.apply(text);
    } catch (ZferryException wrong) {
      throw wrong.reworded("%s: %s", this == MASK_KEY ? this : with(text), wrong);
    }
  }
}
