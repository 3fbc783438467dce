package io.zferry.pipelines.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import io.zferry.files.FileStore;
import io.zferry.files.FileStores;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunFiles;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.finish.RunResult;
import io.zferry.run.finish.RunTarget;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.stats.FailedRun;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every kind of target keeps the same promises, whichever step fails, is killed or is repeated. */
class FinishContractTest {
  private enum Step {
    VERIFY(false),
    CHECK(false),
    PUBLISH(false),
    STORE_REJECTS(true),
    STORE_STATS(true),
    CONCLUDE(true);

    private final boolean followsCommit;

    Step(boolean followsCommit) {
      this.followsCommit = followsCommit;
    }
  }

  /** No code catches an Error of this kind, so nothing runs after it but the release of locks. */
  private static final class Killed extends Error {
    private static final long serialVersionUID = 1L;
  }

  private record Fault(Step step, boolean kills) {
    void at(Step reached) throws IOException {
      if (reached == step && kills) {
        throw new Killed();
      } else if (reached == step) {
        throw new IOException("the disk is full");
      }
    }
  }

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void theResultTellsTheTruthAndARepeatFinishesTheRun(ContractTargets.Kind kind) throws Exception {
    try (ContractTargets targets = new ContractTargets(kind, folder)) {
      int version = 1;
      check(targets, targets.job(version), version, new Fault(null, false));
      for (Step step : Step.values()) {
        for (boolean kills : List.of(false, true)) {
          if (step != Step.STORE_REJECTS || kind.hasRejects()) {
            version++;
            check(targets, targets.job(version), version, new Fault(step, kills));
          }
        }
      }
    }
  }

  private static <T extends Serializable, R extends Serializable, S extends Record> void check(
      ContractTargets targets, Job<T, R, S> job, int version, Fault fault) throws IOException {
    List<R> results = new ArrayList<>();
    for (T task : job.tasks()) {
      results.addAll(job.work(task));
    }
    String statsFile = RunFiles.of(job.run()).statsFile();
    String note = statsFile.replace("stats.json", "failed.json");
    Optional<String> earlierStats = text(statsFile);
    if (fault.step != null) {
      RunFinisher<S> faulty =
          new RunFinisher<>(job.run(), job.statsType(), store(job.run(), fault));
      RunTarget<S> target = target(job.target(results), fault);
      if (fault.kills) {
        assertThatThrownBy(() -> faulty.finish(target)).isInstanceOf(Killed.class);
      } else if (faulty.finish(target) instanceof RunResult.Done<S> done) {
        assertThat(fault.step.followsCommit).as("%s", fault).isTrue();
        assertThat(done.warning()).contains("the disk is full");
      } else {
        assertThat(fault.step.followsCommit).as("%s", fault).isFalse();
        assertThat(StoredFiles.required(FailedRun.class, note).message())
            .contains("the disk is full");
      }
      assertThat(targets.contents())
          .as("%s", fault)
          .isEqualTo(targets.expected(fault.step.followsCommit ? version : version - 1));
      if (!fault.step.followsCommit) {
        assertThat(text(statsFile)).isEqualTo(earlierStats);
        assertRejects(targets, statsFile, version - 1);
      }
    }
    for (int repeat = 0; repeat < 2; repeat++) {
      assertThat(job.finisher().finish(job.target(results)).orThrow().warning())
          .as("%s", fault)
          .isEmpty();
    }
    assertThat(targets.contents()).as("%s", fault).isEqualTo(targets.expected(version));
    assertThat(text(statsFile).orElseThrow()).contains(job.run().key());
    assertRejects(targets, statsFile, version);
    assertThat(text(note)).isEmpty();
  }

  /** Each version's reject has the version's number in it. */
  private static void assertRejects(ContractTargets targets, String statsFile, int version)
      throws IOException {
    if (targets.kind().hasRejects()) {
      String file =
          JsonParser.parseString(text(statsFile).orElseThrow())
              .getAsJsonObject()
              .get("rejectsFile")
              .getAsString();
      assertThat(text(file).orElseThrow()).contains("BAD" + version % 10);
    }
  }

  private static Optional<String> text(String path) throws IOException {
    return FileStores.read(path, 1 << 20).map(bytes -> new String(bytes, UTF_8));
  }

  private static FileStore store(Run run, Fault fault) {
    FileStore real = FileStores.of(run.stem());
    return intercept(
        FileStore.class,
        real,
        (method, arguments) -> {
          if (method.equals("move")) {
            fault.at(Step.STORE_REJECTS);
          } else if (method.equals("replace") && arguments[0].toString().endsWith("stats.json")) {
            fault.at(Step.STORE_STATS);
          }
        });
  }

  @SuppressWarnings("unchecked")
  private static <S extends Record> RunTarget<S> target(RunTarget<S> real, Fault fault) {
    Map<String, Step> steps =
        Map.of(
            "verify",
            Step.VERIFY,
            "check",
            Step.CHECK,
            "publish",
            Step.PUBLISH,
            "finished",
            Step.CONCLUDE);
    return intercept(
        RunTarget.class,
        real,
        (method, arguments) -> {
          if (steps.containsKey(method)) {
            fault.at(steps.get(method));
          }
        });
  }

  private interface Interceptor {
    void before(String method, Object[] arguments) throws IOException;
  }

  private static <I> I intercept(Class<I> type, I real, Interceptor interceptor) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              interceptor.before(method.getName(), arguments);
              try {
                return method.invoke(real, arguments);
              } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
              }
            }));
  }
}
