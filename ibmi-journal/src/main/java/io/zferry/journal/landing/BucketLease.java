package io.zferry.journal.landing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.http.ByteArrayContent;
import com.google.api.client.http.HttpResponseException;
import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.StorageObject;
import com.google.common.util.concurrent.Uninterruptibles;
import io.zferry.cloud.GoogleAccess;
import io.zferry.cloud.Retries;
import io.zferry.error.ZferryException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A lock in Cloud Storage: an object that its holder writes anew at each beat, and only over the
 * generation that it last saw. One that stays the same for some beats has lost its holder. No two
 * machines' clocks are compared.
 */
final class BucketLease implements LandingLock {
  static final Duration BEAT = Duration.ofSeconds(10);

  private static final int BEATS_TO_LAPSE = 9;
  private static final int BEATS_TRUSTED = 2;
  private static final long ABSENT = 0;
  private static final Set<Integer> GONE_OR_CHANGED = Set.of(404, 412);

  private final String path;
  private final String bucket;
  private final String name;
  private final GoogleAccess google;
  private final Duration beat;
  private final Storage storage;
  private final String holder = UUID.randomUUID().toString();
  private final ScheduledExecutorService renewals = Executors.newSingleThreadScheduledExecutor();
  private long generation = ABSENT;
  private long renewedMillis;

  private BucketLease(String path, GoogleAccess google, Duration beat) {
    List<String> parts = List.of(path.substring("gs://".length()).split("/", 2));
    this.path = path;
    this.google = google;
    this.beat = beat;
    bucket = parts.get(0);
    name = parts.get(1);
    storage =
        new Storage.Builder(google.transport(), google.jsonFactory(), google.initializer())
            .setRootUrl(google.rootUrl(Storage.DEFAULT_ROOT_URL))
            .setApplicationName("zferry")
            .build();
  }

  /** Gives nothing where its holder is alive. */
  static Optional<LandingLock> take(
      String path, GoogleAccess google, Duration beat, Consumer<String> notes) {
    BucketLease lease = new BucketLease(path, google, beat);
    if (!lease.write(ABSENT) && !lease.outwait(notes)) {
      return Optional.empty();
    }
    var unused =
        lease.renewals.scheduleWithFixedDelay(
            lease::renew, beat.toMillis(), beat.toMillis(), TimeUnit.MILLISECONDS);
    return Optional.of(lease);
  }

  private boolean outwait(Consumer<String> notes) {
    notes.accept("Waiting to see whether the run that wrote " + path + " is alive.");
    long first = presentGeneration();
    long now = first;
    for (int beats = 0; beats < BEATS_TO_LAPSE && now == first && now != ABSENT; beats++) {
      Uninterruptibles.sleepUninterruptibly(beat);
      now = presentGeneration();
    }
    return (now == first || now == ABSENT) && write(now);
  }

  private long presentGeneration() {
    return read().map(StorageObject::getGeneration).orElse(ABSENT);
  }

  private Optional<StorageObject> read() {
    return call(() -> Optional.of(storage.objects().get(bucket, name).execute()));
  }

  private synchronized boolean write(long over) {
    long started = System.currentTimeMillis();
    Map<String, String> mark = Map.of("holder", holder);
    StorageObject object = new StorageObject().setName(name).setMetadata(mark);
    Optional<StorageObject> written =
        call(() -> {
              Storage.Objects.Insert insert =
                  storage
                      .objects()
                      .insert(
                          bucket,
                          object,
                          new ByteArrayContent("text/plain", holder.getBytes(UTF_8)));
              insert.getMediaHttpUploader().setDirectUploadEnabled(true);
              return Optional.of(insert.setIfGenerationMatch(over).execute());
            })
            // Where only the answer was lost, the repeat is refused because of this very write.
            .or(() -> read().filter(found -> mark.equals(found.getMetadata())));
    if (written.isPresent()) {
      generation = written.get().getGeneration();
      renewedMillis = started;
    }
    return written.isPresent();
  }

  private void renew() {
    try {
      write(generation);
    } catch (ZferryException failed) {
      // The next beat tries again, and confirm() does not trust a lease that has missed any.
    }
  }

  @Override
  public synchronized void confirm() {
    if (System.currentTimeMillis() - renewedMillis > BEATS_TRUSTED * beat.toMillis()
        && !write(generation)) {
      throw new ZferryException(
          ZferryException.Kind.SERVICE,
          "This run stalled, and another has taken over " + path + ". Nothing is lost.");
    }
  }

  private Optional<StorageObject> call(Retries.Call<Optional<StorageObject>> call) {
    return Retries.call(
        google,
        "Locking " + path,
        () -> {
          try {
            return call.make();
          } catch (HttpResponseException refused) {
            if (GONE_OR_CHANGED.contains(refused.getStatusCode())) {
              return Optional.empty();
            }
            throw refused;
          }
        });
  }

  @Override
  public synchronized void close() {
    renewals.shutdown();
    call(
        () -> {
          storage.objects().delete(bucket, name).setIfGenerationMatch(generation).execute();
          return Optional.empty();
        });
  }
}
