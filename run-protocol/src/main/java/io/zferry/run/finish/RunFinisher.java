package io.zferry.run.finish;

import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.files.CommitGate;
import io.zferry.files.FileStore;
import io.zferry.files.FileStores;
import io.zferry.run.json.StoredJson;
import io.zferry.run.stats.FailedRun;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ends a run, whatever its command and target: verify, check the target, publish, write the
 * rejects, write the stats, and delete the old failure note. An error before the rows are published
 * leaves a failure note and changes nothing else. An error after that is only a warning, because a
 * failure would have the rows loaded twice.
 *
 * <p>A runner may repeat this step, even while the first try is still going on. So the scratch
 * folder is cleared later, by the caller.
 */
public final class RunFinisher<S extends Record> {
  private static final System.Logger LOG = System.getLogger(RunFinisher.class.getName());

  private final Run run;
  private final Class<S> statsType;
  private final FileStore store;

  public RunFinisher(Run run, Class<S> statsType) {
    this(run, statsType, FileStores.of(run.stem()));
  }

  public RunFinisher(Run run, Class<S> statsType, FileStore store) {
    this.run = run;
    this.statsType = statsType;
    this.store = store;
  }

  /** Reports every failure in its result, so that one run of many cannot stop the others. */
  public RunResult<S> finish(RunTarget<S> target) {
    boolean publishing = false;
    try {
      Optional<RunResult.Done<S>> earlier = done();
      if (earlier.isPresent()) {
        return conclude(target, earlier.get());
      }
      target.verify();
      Optional<String> rejects = target.rejects();
      Closeable lock = store.lock(run.stem());
      try {
        // A repeat of this step may have held the lock.
        RunFiles files = RunFiles.of(run, store);
        Optional<RunResult.Done<S>> twin = done(files);
        if (twin.isPresent()) {
          return conclude(target, twin.get());
        }
        boolean late = target.rejectsWhilePublishing();
        String rejectsFile =
            rejects.isPresent() || late ? target.rejectsFile(files.rejectsFile()) : null;
        CommitGate.requireRunning();
        target.check();
        publishing = true;
        S stats = target.publish(rejectsFile);
        return record(target, files, stats, late ? target.rejects() : rejects, rejectsFile);
      } finally {
        release(lock);
      }
    } catch (IOException | RuntimeException thrown) {
      Failure failure = classify(thrown);
      return fail(failure, !publishing || target.isUnchangedAfter(failure), target);
    }
  }

  private static void release(Closeable lock) {
    try {
      lock.close();
    } catch (IOException failed) {
      LOG.log(System.Logger.Level.WARNING, "A lock file could not be deleted.", failed);
    }
  }

  private RunResult<S> record(
      RunTarget<S> target,
      RunFiles files,
      S stats,
      Optional<String> rejects,
      @Nullable String rejectsFile) {
    try {
      if (rejects.isPresent() && rejectsFile != null) {
        keep(rejects.get(), rejectsFile);
      } else {
        store.delete(files.outdatedRejects().stream().toList());
      }
      store.replace(files.statsFile(), StoredJson.write(stats, owner()), false);
      files.clearFailure();
    } catch (IOException | RuntimeException thrown) {
      return warned(stats, files.statsFile(), "their stats or rejects could not be stored", thrown);
    }
    return conclude(target, new RunResult.Done<>(stats, files.statsFile(), ""));
  }

  private void keep(String scratchFile, String name) throws IOException {
    store.makePrivate(scratchFile);
    store.move(List.of(scratchFile), List.of(name));
  }

  private RunFiles.Owner owner() {
    return new RunFiles.Owner(run.key(), run.target());
  }

  private RunResult<S> conclude(RunTarget<S> target, RunResult.Done<S> done) {
    try {
      target.finished(done.stats());
      return done;
    } catch (IOException | RuntimeException thrown) {
      return warned(done.stats(), done.statsFile(), "the run could not be recorded", thrown);
    }
  }

  private RunResult<S> warned(S stats, String statsFile, String what, Exception thrown) {
    LOG.log(System.Logger.Level.WARNING, "The rows are published, but " + what + ".", thrown);
    return new RunResult.Done<>(
        stats,
        statsFile,
        "The rows are published, but " + what + ". " + classify(thrown).message());
  }

  /** Ends a run that found its target up to date. The last run's stats still describe it. */
  public void finishWithNothingToDo() throws IOException {
    RunFiles.of(run, store).clearFailure();
  }

  /** What a command does before its rows reach {@link #finish}. */
  public interface Preparation<T> {
    T run() throws IOException;
  }

  /** Returns a preparation's result. If it fails, leaves the failure note and throws. */
  public <T> T prepare(Supplier<FailedRun.Details> details, Preparation<T> preparation) {
    try {
      return preparation.run();
    } catch (IOException | RuntimeException thrown) {
      RunResult<S> unused = fail(thrown, details.get());
      throw thrown instanceof ZferryException known
          ? known
          : new ZferryException(classify(thrown), thrown);
    }
  }

  /** Ends a run that failed before it reached its target. */
  public RunResult<S> fail(Throwable thrown, FailedRun.Details details) {
    return fail(classify(thrown), true, new Abandoned<>(details));
  }

  /** Ends a run whose pipeline stopped with no word from its last step. */
  public RunResult<S> lose(Throwable thrown) {
    return fail(classify(thrown), false, new Abandoned<>(FailedRun.Details.NONE));
  }

  private record Abandoned<S extends Record>(FailedRun.Details details) implements RunTarget<S> {
    @Override
    public S publish(@Nullable String rejectsFile) {
      throw new IllegalStateException("a failed run has nothing to publish");
    }
  }

  private RunResult<S> fail(Failure cause, boolean unchanged, RunTarget<S> target) {
    Failure failure = cause;
    String note = RunFiles.usualNote(run);
    try {
      RunFiles files = RunFiles.of(run, store);
      // A twin of this step may have finished the run, and moved the files that this one needed.
      Optional<RunResult.Done<S>> twin = done(files);
      if (twin.isPresent()) {
        return conclude(target, twin.get());
      }
      files.clearFailure();
      Optional<String> name = files.freeNoteName().filter(store::hasFolderOf);
      if (name.isPresent()) {
        note = name.get();
        Optional<String> rejects = target.rejectsOfFailure();
        String kept = null;
        if (rejects.isPresent() && !files.exists(RunFiles.rejectsBeside(note))) {
          kept = RunFiles.rejectsBeside(note);
          keep(rejects.get(), kept);
          failure = cause.reworded("%s They are in %s", cause, kept);
        }
        FailedRun failed =
            FailedRun.of(run.key(), Instant.now(), failure, unchanged, target.details(), kept);
        store.replace(note, StoredJson.write(failed, owner()), true);
      }
    } catch (IOException | RuntimeException unwritten) {
      // To throw this would hide the failure that the note is about.
      LOG.log(System.Logger.Level.WARNING, note + " could not be written.", unwritten);
    }
    return new RunResult.Failed<>(failure, unchanged, note);
  }

  /** How the run ended in another process, as far as its files say. */
  public Optional<RunResult<S>> storedResult() throws IOException {
    RunFiles files = RunFiles.of(run, store);
    Optional<RunResult.Done<S>> done = done(files);
    return done.isPresent() ? Optional.of(done.get()) : files.ownFailure();
  }

  private Optional<RunResult.Done<S>> done() throws IOException {
    return done(RunFiles.of(run, store));
  }

  private Optional<RunResult.Done<S>> done(RunFiles files) {
    return files
        .ownStats(statsType)
        .map(stats -> new RunResult.Done<>(stats, files.statsFile(), ""));
  }

  /** What an exception means for a run. */
  public static Failure classify(Throwable thrown) {
    return Failure.of(thrown, FileStores::failure);
  }
}
