import judge from '../trained/judge/labels.json';
import mpnet from '../trained/mpnet/labels.json';
import screener from '../trained/screener/labels.json';

export interface ModelFile {
  /** Its path in the publisher's repository. */
  path: string;
  /** Its path in our folder, where that differs. */
  savedAs?: string;
  bytes: number;
  sha256: string;
}

export interface ModelSpec {
  /** The folder of our graphs for it, which hold any adapter and read the publisher's weights by offset. */
  trained?: 'screener' | 'judge' | 'mpnet';
  /** Recorded with every vector and verdict. It changes whenever the output would. */
  id: string;
  repository: string;
  commit: string;
  files: ModelFile[];
}

/** Finds the detector's neighbours, searches code, and is recall's fast option. */
export const EMBEDDER: ModelSpec = {
  id: 'all-MiniLM-L6-v2@751bff3/fp32',
  repository: 'Xenova/all-MiniLM-L6-v2',
  commit: '751bff37182d3f1213fa05d7196b954e230abad9',
  files: [
    {
      path: 'config.json',
      bytes: 650,
      sha256: '7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7',
    },
    {
      path: 'tokenizer.json',
      bytes: 711_661,
      sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
    },
    {
      path: 'tokenizer_config.json',
      bytes: 366,
      sha256: '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
    },
    // fp32, because quantised vectors change with the batch.
    {
      path: 'onnx/model.onnx',
      bytes: 90_387_606,
      sha256: '759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e',
    },
  ],
};

/** Recall's default. */
export const MPNET: ModelSpec = {
  trained: 'mpnet',
  id: mpnet.id,
  repository: 'sentence-transformers/all-mpnet-base-v2',
  commit: 'e8c3b32edf5434bc2275fc9bab85f82640a19130',
  files: [
    {
      path: 'tokenizer.json',
      bytes: 466_021,
      sha256: 'b8be2c30ba5dd723a6d5ee26d013da103d5408d92ddcb23747622f9e48f1d842',
    },
    {
      path: 'tokenizer_config.json',
      bytes: 363,
      sha256: '67f2ff7e223518e729869bb3a70f0caf8368fe549383fc11cfe2dfb42fffc268',
    },
    {
      path: 'model.safetensors',
      savedAs: 'onnx/model.safetensors',
      bytes: 437_971_872,
      sha256: '78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658',
    },
  ],
};

/** Reads every candidate. Its tokenizer serves the judge too, which has the same vocabulary. */
export const SCREENER: ModelSpec = {
  trained: 'screener',
  id: screener.id,
  repository: 'MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli',
  commit: '6f5cf0a2b59cabb106aca4c287eed12e357e90eb',
  files: [
    {
      path: 'config.json',
      bytes: 1090,
      sha256: 'a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57',
    },
    {
      path: 'tokenizer.json',
      bytes: 8_656_646,
      sha256: '05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202',
    },
    {
      path: 'tokenizer_config.json',
      bytes: 1284,
      sha256: '557b3d33d3f41b81ad769244e506549e98a1857d41dd58160aacd4d98d710b5a',
    },
    {
      path: 'model.safetensors',
      savedAs: 'onnx/model.safetensors',
      bytes: 368_877_646,
      sha256: '06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707',
    },
  ],
};

/** Reads only what the screener doubts. */
export const JUDGE: ModelSpec = {
  trained: 'judge',
  id: judge.id,
  repository: 'MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli',
  commit: 'b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7',
  files: [
    {
      path: 'model.safetensors',
      savedAs: 'onnx/model.safetensors',
      bytes: 870_182_606,
      sha256: 'c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b',
    },
  ],
};
