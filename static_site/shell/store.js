// Keeps Python's folder of fights in IndexedDB, which every tab shares.
//
// Each stored file has a stamp that changes with it. A tab saves only over the stamp that it
// loaded. If another tab got there first, it loads again and does its work again.

const STORES = ["stamps", "files"];

export class StorageFault extends Error {
  constructor(cause) {
    super(cause?.message, { cause });
    this.isFull = cause?.name === "QuotaExceededError";
  }
}

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function openDatabase() {
  const request = indexedDB.open("mantlet", 1);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  return result(request);
}

export class Store {
  #database;
  #loaded = new Map(); // each file's stamp, and the time that it bore when we last knew it
  #failing = new Set(); // the modes of transaction that failed when they were last tried

  // `onMended` is called once all that had failed works again.
  constructor(FS, folder, onMended) {
    Object.assign(this, { FS, folder, onMended });
  }

  static async isAllowed() {
    try {
      (await openDatabase()).close();
      return true;
    } catch {
      return false;
    }
  }

  // Does some work on the latest files, and resolves once what it changed is on disk.
  async around(work) {
    for (;;) {
      await this.#transaction("readonly", (stores) => this.#load(stores));
      const answer = work();
      const changed = this.#changed();
      if (!changed.length) return answer;
      const saved = await this.#transaction("readwrite", (stores) => this.#save(stores, changed));
      if (!saved) continue;
      for (const [name, file] of saved) this.#know(name, file);
      return answer;
    }
  }

  async #transaction(mode, work) {
    try {
      this.#database ??= await openDatabase();
      this.#database.onclose = this.#database.onversionchange = () => this.#disconnect();
      const transaction = this.#database.transaction(STORES, mode, { durability: "strict" });
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const working = work(STORES.map((name) => transaction.objectStore(name)));
      working.catch(() => transaction.error ?? transaction.abort());
      const [outcome] = await Promise.all([working, ended]);
      if (this.#failing.delete(mode) && !this.#failing.size) this.onMended();
      return outcome;
    } catch (error) {
      this.#failing.add(mode);
      this.#disconnect();
      throw new StorageFault(error);
    }
  }

  #disconnect() {
    this.#database?.close();
    this.#database = undefined;
  }

  // This also takes back whatever could not be saved.
  async #load([stamps, files]) {
    const [names, values] = await Promise.all([result(stamps.getAllKeys()), result(stamps.getAll())]);
    const stored = new Map(names.map((name, i) => [name, values[i]]));
    const moved = [...stored.keys(), ...this.#loaded.keys()].filter((name) => stored.get(name) !== this.#loaded.get(name)?.stamp);
    for (const name of new Set([...moved, ...this.#changed()])) {
      const file = await result(files.get(name));
      if (file) this.FS.writeFile(this.#path(name), file.bytes);
      else if (this.#names().includes(name)) this.FS.unlink(this.#path(name));
      this.#know(name, file);
    }
  }

  // Resolves to the files as saved, or to null if another tab has changed one of them.
  async #save([stamps, files], names) {
    const stored = await Promise.all(names.map((name) => result(stamps.get(name))));
    if (names.some((name, i) => stored[i] !== this.#loaded.get(name)?.stamp)) return null;
    const present = this.#names();
    return names.map((name) => {
      if (!present.includes(name)) {
        [stamps, files].forEach((store) => store.delete(name));
        return [name];
      }
      const stamp = crypto.getRandomValues(new Uint32Array(2)).join("-");
      const file = { stamp, played: this.#time(name), bytes: this.FS.readFile(this.#path(name)) };
      stamps.put(stamp, name);
      files.put(file, name);
      return [name, file];
    });
  }

  #know(name, file) {
    if (!file) return this.#loaded.delete(name);
    // A moment earlier, so that even a coarse clock gives the next write another time.
    this.FS.utime(this.#path(name), file.played - 1, file.played - 1);
    this.#loaded.set(name, { stamp: file.stamp, time: this.#time(name) });
  }

  #changed() {
    const times = new Map(this.#names().map((name) => [name, this.#time(name)]));
    const names = new Set([...times.keys(), ...this.#loaded.keys()]);
    return [...names].filter((name) => times.get(name) !== this.#loaded.get(name)?.time);
  }

  #names = () => this.FS.readdir(this.folder).filter((name) => !name.startsWith("."));
  #path = (name) => `${this.folder}/${name}`;
  #time = (name) => Number(this.FS.stat(this.#path(name)).mtime);
}
