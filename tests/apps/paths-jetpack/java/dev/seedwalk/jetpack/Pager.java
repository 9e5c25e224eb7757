package dev.seedwalk.jetpack;

import android.os.Bundle;
import androidx.appcompat.app.AppCompatActivity;
import androidx.fragment.app.Fragment;
import androidx.fragment.app.FragmentPagerAdapter;
import androidx.viewpager.widget.ViewPager;

/** Two fragments side by side. */
public final class Pager extends AppCompatActivity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.pager);
    ViewPager pager = findViewById(R.id.pager);
    pager.setAdapter(
        new FragmentPagerAdapter(getSupportFragmentManager()) {
          @Override
          public Fragment getItem(int position) {
            return position == 0 ? new Left() : new Right();
          }

          @Override
          public int getCount() {
            return 2;
          }
        });
  }

  /** The first page. */
  public static final class Left extends Fragment {
    public Left() {
      super(R.layout.row);
    }
  }

  /** The second page. */
  public static final class Right extends Fragment {
    public Right() {
      super(R.layout.container);
    }
  }
}
