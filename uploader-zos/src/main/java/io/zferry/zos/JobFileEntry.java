package io.zferry.zos;

import io.zferry.copybook.Copybook;
import io.zferry.error.Message;
import io.zferry.options.ReadOption;
import io.zferry.run.job.JobFile;
import io.zferry.zos.control.Keyword;
import io.zferry.zos.control.Statements;
import io.zferry.zos.host.Allocated;
import io.zferry.zos.host.HostCopybook;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One dataset of DD JOBFILE, as the statements of a step of its own.
 *
 * @param data the dataset's name
 * @param copybook a member of SYSLIB or COPY-PATH, or a dataset and its member
 */
record JobFileEntry(String name, String data, String copybook, Statements statements) {
  /** The keys that are no statements. */
  private static final Set<String> OWN =
      Set.of("data", "copybook", "warehouse", "dataset", "table");

  /** Refuses a file with a wrong key or value, before anything is shipped. */
  static List<JobFileEntry> allOf(JobFile file, Statements step) {
    return file.datasets().stream().map(entry -> of(file, entry, step)).toList();
  }

  /** The step's statements with the site's settings that the file's defaults have. */
  static Statements site(JobFile file, Statements step) {
    return step.with(
        file.name(), renamed(file.defaults()).stream().filter(JobFileEntry::isOfSite).toList());
  }

  private static boolean isOfSite(JobFile.Option option) {
    return Keyword.named(option.key()).filter(Keyword::isSiteSetting).isPresent();
  }

  private static List<JobFile.Option> renamed(List<JobFile.Option> options) {
    return options.stream().flatMap(JobFileEntry::forHost).toList();
  }

  /** On z/OS a file that goes with the copybook is a member. */
  private static Stream<JobFile.Option> forHost(JobFile.Option option) {
    List<String> values = option.values();
    if (option.key().equals("copybook") && values.size() > 1) {
      return Stream.concat(
          Stream.of(new JobFile.Option(option.key(), values.subList(0, 1), option.line())),
          forHost(
              new JobFile.Option(
                  ReadOption.EXTRA_COPYBOOK.name(),
                  values.subList(1, values.size()),
                  option.line())));
    } else if (ReadOption.ofDescriptions().stream()
        .anyMatch(file -> file.name().equals(option.key()))) {
      return Stream.of(
          new JobFile.Option(
              option.key(), values.stream().map(JobFileEntry::member).toList(), option.line()));
    }
    return Stream.of(
        option.key().equals("google-endpoint")
            ? new JobFile.Option("endpoint", values, option.line())
            : option);
  }

  private static String member(String path) {
    return path.replaceFirst(".*/", "").replaceFirst("\\.[^.]*$", "");
  }

  private static JobFileEntry of(JobFile file, JobFile.Entry entry, Statements step) {
    for (JobFile.Option option : renamed(entry.options())) {
      if (isOfSite(option)) {
        throw file.error(
            option.line(),
            Message.of("%s is the same for a whole job. Move it to the defaults.", option.key()));
      }
    }
    List<JobFile.Option> options = renamed(file.optionsOf(entry));
    Map<String, String> own = new HashMap<>();
    for (JobFile.Option option :
        options.stream().filter(each -> OWN.contains(each.key())).toList()) {
      if (option.values().size() != 1) {
        throw file.error(option.line(), Message.of("on z/OS, %s takes one value.", option.key()));
      }
      own.put(option.key(), option.values().get(0));
    }
    String data = own.get("data");
    String copybook = own.get("copybook");
    if (data == null || copybook == null) {
      throw file.error(
          entry.line(),
          Message.of(
              "%s needs data and copybook. A database is synced off the host.", entry.name()));
    } else if (!own.getOrDefault("warehouse", "bigquery").equalsIgnoreCase("bigquery")) {
      throw file.error(
          entry.line(),
          Message.plain("a JCL step loads only BigQuery. Set warehouse to bigquery."));
    }
    String table = own.getOrDefault("table", entry.name());
    String dataset = own.get("dataset");
    if (!table.contains(".") && dataset == null) {
      throw file.error(
          entry.line(),
          Message.of("%s has no BigQuery dataset. Set \"dataset:\" in the defaults.", table));
    }
    List<JobFile.Option> statements = new ArrayList<>(options);
    statements.removeIf(option -> OWN.contains(option.key()));
    statements.add(
        new JobFile.Option(
            "table", List.of(table.contains(".") ? table : dataset + "." + table), entry.line()));
    return new JobFileEntry(entry.name(), data, copybook, step.with(file.name(), statements));
  }

  /** A path such as copylib/ACCOUNT.cpy stands for the member ACCOUNT. */
  Copybook readCopybook() {
    if (copybook.endsWith(")")) {
      try (Allocated member = Allocated.of(copybook, Allocated.Disposition.SHR)) {
        return HostCopybook.read(member.dd(), statements.readOptions());
      }
    }
    return HostCopybook.ofMember(member(copybook), statements.readOptions());
  }
}
