import type { Model } from '@kbqa/pipeline/open';
import type { Kernels } from '@kbqa/simd-kernels';
import { createKernels } from '@kbqa/simd-kernels/node';

/** One version of a model, with the threads and memory that it runs on. They outlive every job that uses it. */
export class RunningModel {
  private jobs = 0;
  private isRetired = false;

  private constructor(
    readonly model: Model,
    private readonly kernels: Kernels,
  ) {}

  /** Starts the threads for a model, and stops them again if it cannot be made. */
  static async start(
    threads: number | undefined,
    make: (kernels: Kernels) => Promise<Model>,
  ): Promise<RunningModel> {
    const kernels = await createKernels({ threads });
    try {
      return new RunningModel(await make(kernels), kernels);
    } catch (error) {
      kernels.dispose();
      throw error;
    }
  }

  async use<Result>(job: (model: Model) => Promise<Result>): Promise<Result> {
    this.jobs++;
    try {
      return await job(this.model);
    } finally {
      this.jobs--;
      this.disposeIfDone();
    }
  }

  retire(): void {
    this.isRetired = true;
    this.disposeIfDone();
  }

  private disposeIfDone(): void {
    if (!this.isRetired || this.jobs > 0) return;
    this.model.dispose();
    this.kernels.dispose();
  }
}
