package io.zferry.zos.control;

import io.zferry.error.OptionRef;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The uploader's own statements, each with the form of its value. */
public enum Keyword {
  ACTION(
      "(?i)LOAD|STAGE|LOAD-BATCH|SHIP|EXPORT|VERIFY",
      "LOAD, STAGE, LOAD-BATCH, SHIP, EXPORT or VERIFY"),
  DATASET("([-a-z0-9.:]+[.:])?\\w+", "a BigQuery dataset, as dataset or project.dataset"),
  TABLE(Form.TABLE),
  OUTPUT(Form.URI),
  MODE("(?i)CREATE|REPLACE|APPEND|MERGE|OVERWRITE", "CREATE, REPLACE, APPEND, MERGE or OVERWRITE"),
  ADD_COLUMNS(Form.FLAG),
  PARTITION_BY(Form.WORD),
  CLUSTER_BY(Form.LIST),
  STATS_TABLE(Form.TABLE),
  RUNID(Form.WORD),
  SET("[^=&]+=[^&]*", "NAME=VALUE"),
  BATCH("[\\w$#@][-\\w.$#@]{0,99}", "a name of letters, digits, periods and hyphens"),
  MAX_AGE(Form.NUMBER),

  STAGING(Form.URI),
  GZIP(Form.FLAG),
  PART_SIZE("(?i)[1-9]\\d{0,4}K|[1-9]\\d{0,2}M", "a size such as 512K or 16M"),
  THREADS("[1-9]\\d?", "a number from 1 to 99"),

  PROJECT("[-A-Za-z0-9.:]+", "a project ID"),
  REGION("[A-Za-z]+-[A-Za-z]+\\d+", "a region such as us-central1"),
  TEMPLATE(Form.URI),
  EXPORT_TEMPLATE(Form.URI),
  CLOUD_RUN_JOB(
      "[A-Za-z]([-A-Za-z0-9]{0,61}[A-Za-z0-9])?",
      "a job's name such as zferry-ingest, without its project or region"),
  CLOUD_RUN_LIMIT("(?i)0|[1-9]\\d{0,4}[KMG]", "0, or a size such as 500M or 2G"),
  BY_POSITION(Form.FLAG),
  TRUNCATE(Form.FLAG),
  ALLOW_RESTRICTED(Form.FLAG),
  SERVICE_ACCOUNT("[^@\\s&]+@[^@\\s&]+", "a service account's email address"),
  SUBNETWORK(Form.WORD),
  PRIVATE_IPS(Form.FLAG),
  KMS_KEY(Form.WORD),
  MACHINE_TYPE(Form.WORD),
  MAX_WORKERS("[1-9]\\d{0,2}|1000", "a number from 1 to 1000"),
  WAIT(Form.NUMBER),
  PAUSE("[1-9]\\d{0,4}", "milliseconds, from 1 to 99999"),

  KEYFILE(Form.WORD),
  ENDPOINT("https?://[^@?\\s&]+", "a URL such as https://*-NAME.p.googleapis.com"),
  PROXY("[-\\w.]+:[1-6]?\\d{1,4}", "host:port"),
  PROXY_USER(Form.WORD),
  TRUST(Form.WORD),
  TLS_PROVIDER(Form.LIST),
  TLS_PROTOCOLS(Form.LIST),
  TLS_CIPHERS(Form.LIST),
  LOG_NAME("[-\\w.]{1,500}", "a name of letters, digits, periods and hyphens");

  // No value may contain an ampersand, because that marks a symbol which JES did not replace.
  private record Form(String pattern, String expected) {
    static final Form FLAG = new Form("(?i)|YES|NO|TRUE|FALSE", "YES or NO");
    static final Form NUMBER = new Form("\\d{1,6}", "a whole number");
    static final Form WORD = new Form("[^\\s&]+", "one word");
    static final Form LIST =
        new Form("[^\\s,&]+(\\s*,\\s*[^\\s,&]+)*", "names with commas between them");
    static final Form URI = new Form("gs://[^\\s,&]+", "gs://bucket/name");
    static final Form TABLE =
        new Form("([-A-Za-z0-9.:]+[.:])?\\w+\\.[-\\w]+", "dataset.table or project.dataset.table");
  }

  private final Form form;

  Keyword(Form form) {
    this.form = form;
  }

  Keyword(String pattern, String expected) {
    this(new Form(pattern, expected));
  }

  /** Finds a keyword in any letter case, with or without its hyphens. */
  public static Optional<Keyword> named(String keyword) {
    return Stream.of(values())
        .filter(known -> known.name().replace("_", "").equalsIgnoreCase(keyword.replace("-", "")))
        .findFirst();
  }

  /** Whether it describes the site's network, bucket or workers, and not one step's task. */
  public boolean isSiteSetting() {
    return compareTo(STAGING) >= 0
        && this != BY_POSITION
        && this != TRUNCATE
        && this != ALLOW_RESTRICTED;
  }

  /** This keyword as an argument of a message, which each reader then sees in its own spelling. */
  public OptionRef option() {
    return OptionRef.option(toString().toLowerCase(Locale.ROOT));
  }

  void check(Statement statement) {
    if (!statement.value().matches(form.pattern())) {
      throw statement.refusal(
          statement.value().contains("&")
              ? "a symbol was not replaced. It needs EXPORT SYMLIST, and SYMBOLS= on the DD."
              : "expected " + form.expected() + ".");
    }
  }

  @Override
  public String toString() {
    return name().replace('_', '-');
  }
}
