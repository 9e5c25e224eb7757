package dev.seedwalk.widgets;

import android.animation.Animator;
import android.animation.AnimatorListenerAdapter;
import android.transition.Fade;
import android.transition.Transition;
import android.transition.TransitionListenerAdapter;
import android.transition.TransitionManager;
import android.util.Log;
import android.view.View;
import android.view.ViewAnimationUtils;
import android.view.ViewGroup;
import android.view.animation.Animation;
import android.view.animation.ScaleAnimation;

/** One animation of each kind, each started when the one before has ended. */
final class Animations {
  private Animations() {}

  static void play(View view) {
    view.animate().translationX(10).withLayer().withEndAction(() -> reveal(view));
  }

  private static void reveal(View view) {
    Log.i("ended", "property");
    Animator reveal = ViewAnimationUtils.createCircularReveal(view, 0, 0, 0, 48);
    reveal.addListener(
        new AnimatorListenerAdapter() {
          @Override
          public void onAnimationEnd(Animator animation) {
            tween(view);
          }
        });
    reveal.start();
  }

  private static void tween(View view) {
    Log.i("ended", "reveal");
    Animation tween = new ScaleAnimation(0, 1, 0, 1);
    tween.setDuration(800);
    tween.setAnimationListener(
        new Animation.AnimationListener() {
          @Override
          public void onAnimationStart(Animation animation) {}

          @Override
          public void onAnimationRepeat(Animation animation) {}

          @Override
          public void onAnimationEnd(Animation animation) {
            fade(view);
          }
        });
    view.startAnimation(tween);
  }

  private static void fade(View view) {
    Log.i("ended", "tween");
    Transition fade = new Fade();
    fade.addListener(
        new TransitionListenerAdapter() {
          @Override
          public void onTransitionEnd(Transition transition) {
            Log.i("ended", "transition");
          }
        });
    TransitionManager.beginDelayedTransition((ViewGroup) view.getParent(), fade);
    view.setVisibility(View.INVISIBLE);
  }
}
