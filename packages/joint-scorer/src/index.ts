export { batchLoss, type BatchLoss, type BatchQuestion, type Objective } from './batch-loss.js';
export { groupsOf, selectCells, type Cells, type Groups } from './cells.js';
export { FeatureNetwork, stackRows, type FeatureTape } from './feature-network.js';
export { hiddenLoss, jointLoss, pooledLoss } from './losses.js';
export { maxPool } from './pooling.js';
export { raceOf, shortlist, type Race } from './race.js';
export { meanOf, rank, type Distribution, type RankedReading, type Ranking } from './ranking.js';
export { scoreMatrix, type ScoreMatrix } from './score-matrix.js';
export { crossEntropy, softmax, type Loss } from './softmax.js';
