// What outlasts the page, in this browser alone: each model's rig, and the files last opened.
import type { Work } from '../play/session.js';

/** Files that were opened together. */
export interface Batch {
  files: readonly File[];
  asMotions: boolean;
}

const WORK_KEY = 'yure work ';
const BATCHES = 'batches';

/** Not IndexedDB, whose writes may be cut off by a reload that follows at once. */
export function keepWork(modelName: string, work: Work | undefined): void {
  if (work) localStorage.setItem(WORK_KEY + modelName, JSON.stringify(work));
  else localStorage.removeItem(WORK_KEY + modelName);
}

export function keptWork(modelName: string): Work | undefined {
  return (JSON.parse(localStorage.getItem(WORK_KEY + modelName) ?? 'null') as Work) ?? undefined;
}

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('yure');
    request.onupgradeneeded = () =>
      request.result.createObjectStore(BATCHES, { autoIncrement: true });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error('it cannot be opened'));
  });
}

async function withBatches<T>(use: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const database = await openDatabase();
  return new Promise<T>((resolve, reject) => {
    const transaction = database.transaction(BATCHES, 'readwrite');
    const request = use(transaction.objectStore(BATCHES));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error ?? new Error('it was not written'));
  }).finally(() => database.close());
}

/** Keeps copies, since a file on disk cannot be read again once it has been exported anew. */
export async function keepBatch({ files, asMotions }: Batch): Promise<void> {
  const copies = files.map(async (file) => new File([await file.arrayBuffer()], file.name));
  const batch = { files: await Promise.all(copies), asMotions };
  await withBatches((store) => store.add(batch));
}

export function keptBatches(): Promise<Batch[]> {
  return withBatches((store) => store.getAll() as IDBRequest<Batch[]>);
}

export function forgetBatches(): Promise<undefined> {
  return withBatches((store) => store.clear());
}
