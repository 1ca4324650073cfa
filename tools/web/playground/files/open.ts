// Sorts the files that were dropped or chosen, and opens them: the model, then motions, then a rig.
import { Figure } from 'yure';
import { el } from '../dom.js';
import type { Messages } from '../messages.js';
import { fitMotion } from '../motion/motion.js';
import type { Motion } from '../motion/motion.js';
import { asPath, quoted } from '../play/command.js';
import type { Session } from '../play/session.js';
import { readGltf } from './gltf.js';
import type { Source } from './gltf.js';
import { Keeper } from './keeper.js';
import { Model } from './model.js';
import { forgetBatches, keepBatch, keptBatches } from './shelf.js';

/** A browser tab has a few gigabytes, and images grow as they are decoded. */
const MOST_MEGABYTES = 256;

const KINDS = {
  gltf: /\.(glb|gltf|vrm)$/i,
  motion: /\.(vrma|bvh)$/i,
  rig: /\.json(\.txt)?$/i,
  part: /\.(bin|png|jpe?g|webp|avif|ktx2)$/i,
  convertible: /\.(fbx|dae)$/i,
};

function whyUnusable(file: File, files: readonly File[]): string | undefined {
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    return `it is larger than the limit of ${MOST_MEGABYTES} MB; export one character alone`;
  if (KINDS.convertible.test(file.name))
    return `turn it into a GLB first: yure bake ${quoted(asPath(file.name))} -o model.glb`;
  if (KINDS.part.test(file.name) && !files.some(({ name }) => KINDS.gltf.test(name)))
    return 'this is a part of a model; drop it in together with its .gltf';
  if (!Object.values(KINDS).some((kind) => kind.test(file.name)))
    return 'use a model (.glb, .gltf, .vrm), a motion (.vrma, .bvh, .glb) or a rig file (.json)';
  return undefined;
}

async function sourceOf(file: File, siblings: readonly File[]): Promise<Source> {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name}: it cannot be read; if it is a folder, drop the files in it`);
  });
  return { name: file.name, bytes, siblings };
}

export class Opener {
  private readonly keeper: Keeper;
  /** What is being opened now. Drops wait their turn, however quickly they come. */
  private queue: Promise<void>;

  constructor(
    private readonly session: Session,
    private readonly messages: Messages,
    example: Promise<void>,
  ) {
    this.keeper = new Keeper(session, messages);
    this.queue = example.then(() => this.reopen());
  }

  /** Settles once all that has been asked for is open. */
  get idle(): Promise<void> {
    return this.queue;
  }

  /** With `asMotions`, a GLB gives its clips to the present model instead of replacing it. */
  open(files: readonly File[], asMotions = false): Promise<void> {
    this.queue = this.queue.then(async () => {
      document.body.setAttribute('aria-busy', 'true');
      this.messages.clear();
      const { model } = this.session;
      const opened = await this.openAll(files, asMotions);
      await this.keeper.attempt(async () => {
        if (this.session.model !== model) await forgetBatches();
        if (opened.length > 0) await keepBatch({ files: opened, asMotions });
      });
      document.body.removeAttribute('aria-busy');
    });
    return this.queue;
  }

  /** Opens what was open when the page was last left. */
  private async reopen(): Promise<void> {
    const { session, keeper } = this;
    const batches = (await keeper.attempt(keptBatches)) ?? [];
    for (const { files, asMotions } of batches) await this.openAll(files, asMotions);
    if (session.isExample) return keeper.resumeKept();
    const onclick = (): unknown => keeper.attempt(forgetBatches).then(() => location.reload());
    const close = el('button', { onclick }, 'Show the example');
    this.messages.note(`${session.modelName} is open again.`, close);
  }

  /** Returns the files that gave a model or a motion, and their parts. */
  private async openAll(files: readonly File[], asMotions: boolean): Promise<File[]> {
    const usable = files.filter((file) => {
      const fault = whyUnusable(file, files);
      if (fault) this.messages.error(`${file.name}: ${fault}`);
      return !fault;
    });
    const ofKind = (kind: RegExp): File[] => usable.filter(({ name }) => kind.test(name));
    const isVrm = (file: File): number => Number(/\.vrm$/i.test(file.name));
    const gltfs = ofKind(KINDS.gltf).sort((a, b) => isVrm(b) - isVrm(a) || b.size - a.size);
    const model = asMotions ? undefined : gltfs.shift();

    const attempt = (file: File, use: (source: Source) => unknown): Promise<boolean> =>
      sourceOf(file, usable)
        .then(use)
        .then(
          () => true,
          (error: unknown) => (this.messages.failure(error, file.name), false),
        );
    // Motions and rigs that came with a bad model are not meant for the present one.
    if (model && !(await attempt(model, (source) => this.openModel(source)))) return [];
    const opened = model ? [model] : [];
    for (const file of [...gltfs, ...ofKind(KINDS.motion)])
      if (await attempt(file, (source) => this.openMotion(source))) opened.push(file);
    for (const file of ofKind(KINDS.rig))
      await attempt(file, ({ name, bytes }) =>
        this.keeper.replacingRig(() => this.session.loadRig(name, bytes)),
      );
    return opened.length > 0 ? [...opened, ...ofKind(KINDS.part)] : [];
  }

  private async openModel(source: Source): Promise<void> {
    const gltf = await readGltf(source);
    if (gltf.nodes.size === 0) throw new Error(`${source.name}: it is empty; export it again`);
    const model = new Model(gltf);
    if (!model.hasMeshes && this.takeAsMotion(source.name, model)) return;
    await this.keeper.replacingModel(() => this.session.setModel(source.name, model));
    if (gltf.missing.length > 0)
      this.messages.note(`${source.name} is shown without ${gltf.missing.join(', ')}.`);
  }

  /** A skeleton with clips and no meshes is a motion, if it is made for a model of the user's. */
  private takeAsMotion(name: string, { figure, byName, gltf }: Model): boolean {
    const { model, isExample } = this.session;
    const shared = [...byName.keys()].filter((bone) => model.find(bone)).length;
    const fits = (figure.roles.size > 0 && model.roles.size > 0) || shared > byName.size / 2;
    if (isExample || !model.hasMeshes || gltf.animations.length === 0 || !fits) return false;
    this.addMotion({ name, figure, clips: gltf.animations });
    return true;
  }

  private async openMotion(source: Source): Promise<void> {
    const { session, onWarning } = this;
    const { name, bytes } = source;
    if (/\.bvh$/i.test(name)) {
      const animation = session.model.figure.retargetBvh(bytes, { name, onWarning });
      return session.addClips([{ animation, options: ['--motion', asPath(name)] }]);
    }
    const gltf = await readGltf(source);
    this.addMotion({ name, figure: new Figure(gltf), clips: gltf.animations });
  }

  private addMotion(motion: Motion): void {
    this.session.addClips(fitMotion(motion, this.session.model, this.onWarning));
  }

  private readonly onWarning = (text: string): void => this.messages.note(text);
}
