package io.zferry.journal.collect;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.journal.collect.JournalSystem.Authority;
import io.zferry.journal.collect.JournalSystem.DataFile;
import io.zferry.journal.collect.JournalSystem.Receiver;
import io.zferry.journal.landing.QualifiedName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the tables and their journal, and lists the commands that set up anything missing. */
final class Prerequisites {
  private static final List<String> USE = List.of("*OBJOPR", "*READ", "*EXECUTE");

  /** To read a journal without naming files takes *OBJEXIST too. */
  private static final List<String> READ_ALL_FILES =
      List.of("*OBJOPR", "*READ", "*EXECUTE", "*OBJEXIST");

  private final JournalSystem system;
  private final Set<String> commands = new LinkedHashSet<>();
  private Message advice = Message.plain("");

  /** Tables that are ready to be followed. */
  record Found(QualifiedName journal, List<DataFile> files) {}

  private Prerequisites(JournalSystem system) {
    this.system = system;
  }

  static Found check(JournalSystem system, CollectionScope scope) {
    return new Prerequisites(system).check(scope);
  }

  private Found check(CollectionScope scope) {
    needLibrary(scope.library());
    requireNoCommands();
    List<DataFile> files = chosen(system.files(scope.library()), scope);
    List<QualifiedName> journals =
        files.stream().flatMap(file -> Stream.ofNullable(file.journal())).distinct().toList();
    if (journals.size() > 1) {
      throw ZferryException.setup(
          "The tables are journaled to %s. Run once for each journal, with its own %s and its own landing folder.",
          journals, option("tables"));
    }
    for (DataFile file : files) {
      need(file.file(), "FILE", USE);
      if (file.journal() == null) {
        String journal = journals.isEmpty() ? "LIBRARY/JOURNAL" : journals.get(0).toString();
        commands.add(
            "STRJRNPF FILE("
                + file.file()
                + ") JRN("
                + journal
                + ") IMAGES(*BOTH) OMTJRNE(*OPNCLO)");
      } else if (!file.bothImages()) {
        commands.add("CHGJRNOBJ OBJ((" + file.file() + " *FILE)) ATR(*IMAGES) IMAGES(*BOTH)");
      }
    }
    journals.forEach(journal -> needJournal(journal, scope));
    requireNoCommands();
    return new Found(journals.get(0), files);
  }

  private static List<DataFile> chosen(List<DataFile> all, CollectionScope scope) {
    for (String name : scope.tables()) {
      if (all.stream()
          .noneMatch(
              file -> CollectionScope.names(List.of(name), file.name(), file.file().name()))) {
        throw ZferryException.setup(
            "The library "
                + scope.library()
                + " has no table "
                + name
                + " that this user may see.");
      }
    }
    List<DataFile> files =
        all.stream()
            .filter(
                file ->
                    scope.tables().isEmpty()
                        || CollectionScope.names(scope.tables(), file.name(), file.file().name()))
            .filter(
                file -> !CollectionScope.names(scope.leftOut(), file.name(), file.file().name()))
            .toList();
    if (files.isEmpty()) {
      throw ZferryException.setup("The library %s has no table to track.", scope.library());
    }
    return files;
  }

  private void needJournal(QualifiedName journal, CollectionScope scope) {
    int before = commands.size();
    needLibrary(journal.library());
    need(journal, "JRN", READ_ALL_FILES);
    if (commands.size() > before) {
      return;
    }
    JournalSystem.JournalAttributes settings = system.settings(journal);
    if (settings.minimizesEntries()) {
      commands.add("CHGJRN JRN(" + journal + ") JRNRCV(*GEN) MINENTDTA(*NONE)");
    }
    if (settings.deletesReceivers() && !scope.allowsReceiverDeletion()) {
      commands.add("CHGJRN JRN(" + journal + ") DLTRCV(*NO)");
      advice =
          Message.of(
              "\nWith DLTRCV(*YES), a receiver can be deleted before it is collected. If an exit program or a remote journal holds the receivers, add %s.",
              option("allow-receiver-deletion"));
    }
    // The system lists only the receivers to which the user has some authority.
    List<Receiver> receivers = system.receivers(journal);
    Optional<QualifiedName> attached =
        ReceiverChain.attached(receivers).map(receiver -> receiver.last().receiver());
    attached.ifPresent(receiver -> needLibrary(receiver.library()));
    if (attached.isEmpty() || !system.has(new Authority(attached.get(), "JRNRCV", USE))) {
      grant(
          new Authority(
              new QualifiedName(attached.orElse(journal).library(), "*ALL"), "JRNRCV", USE));
    }
  }

  private void needLibrary(String library) {
    need(new QualifiedName("QSYS", library), "LIB", List.of("*EXECUTE"));
  }

  private void need(QualifiedName object, String type, List<String> rights) {
    Authority authority = new Authority(object, type, rights);
    if (!system.has(authority)) {
      grant(authority);
    }
  }

  private void grant(Authority authority) {
    commands.add(
        String.format(
            Locale.ROOT,
            "GRTOBJAUT OBJ(%s) OBJTYPE(*%s) USER(%s) AUT(%s)",
            authority.object(),
            authority.type(),
            system.user(),
            String.join(" ", authority.rights())));
  }

  private void requireNoCommands() {
    if (!commands.isEmpty()) {
      throw ZferryException.setup(
          "The system is not ready. Ask its administrator to run:\n  %s%s",
          String.join("\n  ", commands), advice);
    }
  }
}
