import { ask } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/language.js';
import { button, toast } from '../lib/widgets.js';

const label = t('Scan with the camera', '用摄像头扫码');

// Only some browsers can read a QR code, and only over HTTPS or on localhost.
export const cameraButton = (scanned) => 'BarcodeDetector' in window && button(label, () => scan(scanned));

async function scan(scanned) {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: 'environment' } }).catch(() => null);
  if (!stream) return toast(t('There is no camera, or this page may not use it.', '没有摄像头，或未获得使用权限。'), 'bad');
  const video = Object.assign(h('video', { autoplay: true, playsinline: true }), { srcObject: stream, muted: true });
  const detector = new BarcodeDetector({ formats: ['qr_code'] });
  const looking = setInterval(async () => {
    const [found] = video.videoWidth ? await detector.detect(video) : [];
    if (!found || !video.isConnected) return;
    video.closest('dialog').close();
    scanned(found.rawValue);
  }, 200);
  await ask({ title: label, body: video });
  clearInterval(looking);
  stream.getTracks().forEach((track) => track.stop());
}
