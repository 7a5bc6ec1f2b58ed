import { Worker } from 'node:worker_threads';
import { reasonOf, type StoreLog } from '../log.js';
import { DRIVER_PATH } from './driver.js';
import { insertOf, type Row } from './event-table.js';
import { WRITING_PRAGMAS } from './schema.js';

// It takes every batch that is waiting into one transaction, so a slower disk only makes the commits larger.
const SCRIPT = `
  const { parentPort, receiveMessageOnPort, workerData } = require('node:worker_threads');
  const database = new (require(workerData.driver).DatabaseSync)(workerData.file);
  database.exec(workerData.pragmas);
  const insert = database.prepare(workerData.insert);

  parentPort.on('message', (first) => {
    if (first === 'close') {
      database.close();
      return parentPort.close();
    }
    const batches = [first];
    for (let next; (next = receiveMessageOnPort(parentPort)); ) batches.push(next.message);
    try {
      database.exec('BEGIN IMMEDIATE');
      for (const rows of batches) for (const row of rows) insert.run(...row);
      database.exec('COMMIT');
      parentPort.postMessage({ batches: batches.length });
    } catch ({ message, sqliteExtendedCode }) {
      if (database.isTransaction) database.exec('ROLLBACK');
      parentPort.postMessage({ batches: batches.length, error: { message, sqliteExtendedCode } });
    }
  });
  parentPort.postMessage({ batches: 0 });`;

/** Nothing that it allocates outlives a commit. */
const YOUNG_GENERATION_MB = 3;

/** Called once the rows are durable, or with the reason why they may not be. */
type Done = (error?: Error) => void;

/** A second connection, on a thread of its own, which inserts rows and waits for the disk. */
export class CommitThread {
  /** False while it starts, and for good once it has ended. */
  ready = false;
  private readonly worker: Worker;
  private readonly ended: Promise<void>;
  private readonly underWay: Done[] = [];

  /** None if the system refuses a thread, as it does at a limit on processes. */
  static start(file: string, log: StoreLog): CommitThread | undefined {
    const warn = (error: unknown) =>
      log.warn({ reason: reasonOf(error) }, 'Going on without a commit thread');
    try {
      return new CommitThread(file, warn);
    } catch (error) {
      return void warn(error);
    }
  }

  private constructor(file: string, onFailure: (error: unknown) => void) {
    this.worker = new Worker(SCRIPT, {
      eval: true,
      execArgv: [],
      workerData: { driver: DRIVER_PATH, file, pragmas: WRITING_PRAGMAS, insert: insertOf(1) },
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    this.worker.on('message', ({ batches, error }: { batches: number; error?: object }) => {
      this.ready = true;
      this.report(batches, error && Object.assign(new Error(), error));
    });
    this.worker.on('error', onFailure);
    this.ended = new Promise((resolve) => {
      this.worker.on('exit', () => {
        this.ready = false;
        this.report(this.underWay.length, new Error('the commit thread ended'));
        resolve();
      });
    });
  }

  /** While it is, it may hold the database's write lock. */
  get busy(): boolean {
    return this.underWay.length > 0;
  }

  commit(rows: readonly Row[], done: Done): void {
    this.underWay.push(done);
    this.worker.postMessage(rows);
  }

  /** Call it only when it is not busy. */
  close(): Promise<void> {
    this.worker.postMessage('close');
    return this.ended;
  }

  /** It stays busy until the last of them is told, so nothing acts on half of the news. */
  private report(batches: number, error?: Error): void {
    for (let told = 0; told < batches; told++) this.underWay.shift()!(error);
  }
}
